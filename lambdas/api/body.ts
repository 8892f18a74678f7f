import { clickFilterNames } from '../contract/click-filters.js';
import { describeEmptyFilter, isBlank, isEmptyFilter } from '../contract/filters.js';
import { limits } from '../contract/limits.js';
import { prefersHtml } from '../core/pages/notices.js';
import { ApiError } from '../core/platform/api-error.js';
import { fieldError } from '../core/platform/field-error.js';
import type { HttpEvent } from '../core/platform/http.js';
import type { Issue } from '../core/platform/issue.js';

const utf8 = new TextDecoder('utf-8', { fatal: true });

const getEncoding = (event: HttpEvent) => (event.isBase64Encoded ? 'base64' : 'utf8');

export function checkSize(event: HttpEvent): void {
  if (Buffer.byteLength(event.body ?? '', getEncoding(event)) > limits.bodyBytes) {
    throw new ApiError('body_too_large', `The body is over ${limits.bodyBytes} bytes. Send fewer links at a time.`);
  }
}

function decodeBody(event: HttpEvent): string {
  try {
    return utf8.decode(Buffer.from(event.body ?? '', getEncoding(event)));
  } catch {
    throw new ApiError('invalid_json', 'The body is not UTF-8. Send JSON in UTF-8.');
  }
}

/** Parses JSON whatever the Content-Type, because `curl -d` labels every body a form. Undefined if it is empty. */
export function parseJsonBody(event: HttpEvent): unknown {
  const text = decodeBody(event);
  if (text.trim() === '') return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new ApiError('invalid_json', `The body is not valid JSON: ${(error as Error).message}.`);
  }
  checkShape(value, []);
  return value;
}

const isForm = (event: HttpEvent): boolean =>
  event.headers['content-type']?.startsWith('application/x-www-form-urlencoded') === true;

export const isBrowserForm = (event: HttpEvent): boolean => isForm(event) && prefersHtml(event);

/** A browser counts a line break as one character for `maxlength`, and then sends it as two. */
const toLineFeeds = (form: string): string => form.replace(/%0D%0A/gi, '%0A');

/** Enough for any field that is only somewhat too long, and little enough to send back. */
const MAX_FORM_SHOWN = 200_000;

/** A form's fields without any check, to show them again. */
export function readFormAsSent(event: HttpEvent): Partial<Record<string, string>> {
  const form = Buffer.from(event.body ?? '', getEncoding(event)).toString('utf8', 0, MAX_FORM_SHOWN);
  return Object.fromEntries(new URLSearchParams(toLineFeeds(form)));
}

/** The fields of a form, or JSON that `curl -d` has labelled as one. */
export function parseFormOrJsonBody(event: HttpEvent): unknown {
  const text = decodeBody(event);
  return isForm(event) && /^[\w%]+=/.test(text) ? parseFields(toLineFeeds(text)) : parseJsonBody(event);
}

const CLICK_FILTERS: readonly string[] = [...clickFilterNames, 'link'];

/** A filter of clicks may be repeated, so its value is a list. */
export function parseQuery(query: string): Record<string, string | string[]> {
  const fields = new URLSearchParams(query);
  const lists = clickFilterNames.filter((name) => fields.has(name)).map((name) => [name, fields.getAll(name)] as const);
  for (const [name, value] of fields) {
    if (isEmptyFilter(name, value) || (CLICK_FILTERS.includes(name) && isBlank(value))) {
      throw fieldError('invalid_request', { path: [name], code: 'empty', message: describeEmptyFilter(name) });
    }
  }
  for (const [name] of lists) fields.delete(name);
  return { ...parseFields(fields), ...Object.fromEntries(lists) };
}

/** A field with an empty value is treated as absent, because forms and scripts send those. */
function parseFields(query: string | URLSearchParams): Record<string, string> {
  const fields = new Map<string, string>();
  for (const [name, value] of new URLSearchParams(query)) {
    if (fields.has(name)) {
      throw fieldError('invalid_request', { path: [name], code: 'repeated', fault: 'is given twice. Give it once' });
    }
    if (value !== '') fields.set(name, value);
  }
  return Object.fromEntries(fields);
}

function checkShape(value: unknown, path: Issue['path']): void {
  if (typeof value !== 'object' || value === null) return;
  if (path.length >= limits.nesting) {
    const message = `The body nests deeper than ${limits.nesting} levels.`;
    throw fieldError('invalid_request', { path: [], code: 'too_large', maximum: limits.nesting, message });
  }
  // A schema would drop it without a word.
  if (Object.hasOwn(value, '__proto__')) {
    const message = 'The body has the unknown field "__proto__".';
    throw fieldError('invalid_request', { path: [...path, '__proto__'], code: 'unknown_field', message });
  }
  const members = Object.entries(value);
  if (members.length > limits.members) {
    const fault = `has more than ${limits.members} members`;
    const subject = 'A list or object in the body';
    throw fieldError('invalid_request', { path, code: 'too_many', maximum: limits.members, subject, fault });
  }
  for (const [key, member] of members) checkShape(member, [...path, Array.isArray(value) ? Number(key) : key]);
}
