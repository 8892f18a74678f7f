import { limits } from './limits.js';

/** Schemes that run code or read files in a visitor's browser. No setting allows them. */
export const FORBIDDEN_SCHEMES: readonly string[] = ['javascript', 'data', 'file', 'blob', 'vbscript'];

/** @param url In its normal form. */
export const isWebUrl = (url: string): boolean => /^https?:/.test(url);

const AUTHORITY = /^(?:[^:/\\?#]*:)?[\t\n\r/\\]*([^/\\?#]*)/;

export const hasLongHost = (text: string): boolean => (AUTHORITY.exec(text)?.[1]?.length ?? 0) > limits.host;

/** Parses text from outside. The parser's time grows with the square of a host's length, so that is checked first. */
export const tryParseUrl = (text: string): URL | null => (hasLongHost(text) ? null : URL.parse(text));

/** A web address that a person typed or pasted, with or without its scheme. */
export const tryParseWebAddress = (text: string): URL | null =>
  tryParseUrl(/^https?:\/\//i.test(text) ? text : `https://${text}`);

/** `example.com.` is the same host as `example.com`. */
export const getHost = (url: URL): string => url.hostname.replace(/(?<!\.)\.+$/, '');

/** The forms in which a URL may hold a text. A stored URL has its host in punycode, and the rest percent-encoded. */
export function listUrlSpellings(text: string): string[] {
  const encoded = text.replace(/\p{Surrogate}/gu, '\ufffd').replace(/[^%[\]]+/g, encodeURI);
  const [scheme = ''] = /^https?:\/\//i.exec(text) ?? [];
  const address = /[\u0080-\uffff]/.test(text) ? tryParseWebAddress(text)?.href.replace(/^https?:\/\//, scheme) : '';
  const withHost = address?.includes('xn--') ? [text.endsWith('/') ? address : address.replace(/\/$/, '')] : [];
  return [...new Set([text, encoded, ...withHost])];
}
