import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { CITY_HEADER } from '../../../lambdas/contract/edge-function.js';
import type { BehaviourPlan } from '../blueprint.js';

/** A request as it reached the edge. */
export interface Viewer {
  readonly method: string;
  /** The path and query, as they were sent. */
  readonly target: string;
  readonly path: string;
  readonly query: string;
  readonly headers: IncomingHttpHeaders;
  readonly address: string;
  readonly port: number;
}

export const COUNTRY_HEADER = 'cloudfront-viewer-country';

/** Hop-by-hop headers, and Host. */
const NEVER_FORWARDED = new Set(['host', 'connection', 'keep-alive', 'transfer-encoding', 'expect', 'te', 'upgrade']);

export function parseViewer({ method = 'GET', url: target = '/', headers, socket }: IncomingMessage): Viewer {
  const queryStart = target.indexOf('?');
  return {
    method,
    target,
    path: queryStart < 0 ? target : target.slice(0, queryStart),
    query: queryStart < 0 ? '' : target.slice(queryStart + 1),
    headers,
    address: socket.remoteAddress ?? '',
    port: socket.remotePort ?? 0,
  };
}

/** Without its port or a final dot. All distributions are behind one port, so this does what DNS does in AWS. */
export const readHost = ({ headers }: IncomingMessage): string =>
  (headers.host ?? '').toLowerCase().replace(/\.?(:\d*)?$/, '');

/** There is no geo database here, so the country comes from a request header. */
export function getCountry({ headers }: Viewer): string | undefined {
  const country = headers[COUNTRY_HEADER];
  return typeof country === 'string' && /^[a-z]{2}$/i.test(country) ? country.toUpperCase() : undefined;
}

/** The city comes from a request header too. CloudFront percent-encodes it, so one that is sent in UTF-8 is encoded here. */
export function getCity({ headers }: Viewer): string | undefined {
  const city = headers[CITY_HEADER];
  return typeof city === 'string'
    ? city.replace(/[^!-~]/g, (byte) => `%${Buffer.from(byte, 'latin1').toString('hex')}`)
    : undefined;
}

/** What the origin is told: the headers that the behaviour forwards, and those that CloudFront always adds. */
export function forwardedHeaders(viewer: Viewer, names: BehaviourPlan['forwardedHeaders']): Record<string, string> {
  const headers: Record<string, string> = { 'user-agent': 'Amazon CloudFront' };
  for (const name of names === 'all' ? [...Object.keys(viewer.headers), 'cloudfront-viewer-address'] : names) {
    const lower = name.toLowerCase();
    const value = getHeader(viewer, lower);
    if (value !== undefined) headers[lower] = String(value);
  }
  const claimed = viewer.headers['x-forwarded-for'];
  headers['x-forwarded-for'] = claimed ? `${String(claimed)}, ${viewer.address}` : viewer.address;
  return headers;
}

function getHeader(viewer: Viewer, name: string): string | string[] | undefined {
  if (name === 'cloudfront-viewer-address') return `${viewer.address}:${viewer.port}`;
  if (name === COUNTRY_HEADER) return getCountry(viewer);
  if (name === CITY_HEADER) return getCity(viewer);
  return NEVER_FORWARDED.has(name) ? undefined : viewer.headers[name];
}
