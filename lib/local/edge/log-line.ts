import type { ClickLogField } from '../../../lambdas/contract/click-log.js';
import type { FunctionResult } from './viewer-function.js';
import { getCountry, type Viewer } from './viewer.js';

export interface Served {
  readonly viewer: Viewer;
  readonly requestId: string;
  /** In epoch milliseconds. */
  readonly time: number;
  /** 0 if the viewer left before the answer. */
  readonly status: number;
  readonly result: 'Hit' | 'Miss' | 'Error' | NonNullable<FunctionResult['failure']>;
  readonly logData?: string;
}

const ENCODED = /[^!-~]|[<>"#%{}|\\^~[\]`']/g;

/** Node gives a request's bytes as one character each, so this encodes bytes, as CloudFront does. */
const encode = (text = '') =>
  text.replace(ENCODED, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`);

const MAX_LOG_DATA = 800;

/** In CloudFront's order. Adding a field to the contract is a compile error until it has a writer here. */
const writers: Record<ClickLogField, (served: Served) => string | undefined> = {
  timestamp: ({ time }) => (time / 1000).toFixed(3),
  'c-ip': ({ viewer }) => viewer.address,
  'sc-status': ({ status }) => String(status || '000'),
  'cs-method': ({ viewer }) => viewer.method,
  'cs-host': ({ viewer }) => encode(viewer.headers.host),
  'cs-uri-stem': ({ viewer }) => encode(viewer.target),
  'x-edge-request-id': ({ requestId }) => requestId,
  'cs-user-agent': ({ viewer }) => encode(viewer.headers['user-agent']),
  'cs-referer': ({ viewer }) => encode(viewer.headers.referer),
  'x-edge-result-type': ({ result }) => result,
  'c-country': ({ viewer }) => getCountry(viewer),
  'viewer-response-log-data': ({ logData = '' }) =>
    encode(Buffer.from(logData).toString('latin1')).slice(0, MAX_LOG_DATA),
};

/** The function that writes a real-time log line with these fields. */
export function lineWriter(fields: readonly string[]): (served: Served) => string {
  const unknown = fields.find((field) => !(field in writers));
  if (unknown) throw new Error(`The local edge cannot log the field ${unknown}.`);
  const chosen = Object.entries(writers).flatMap(([field, write]) => (fields.includes(field) ? [write] : []));
  return (served) => `${chosen.map((write) => write(served) || '-').join('\t')}\n`;
}
