import { randomUUID } from 'node:crypto';
import type { BatchItem } from '../../../../lambdas/api/types.js';
import { limits } from '../../../../lambdas/contract/limits.js';
import type { ApiClient } from '../api-client.js';
import { ApiResponseError } from '../errors.js';
import type { RetryableError } from '../retry-budget.js';
import { ShortlinkError } from './error.js';
import type { BatchLink, CreateResult } from './links.js';
import { fromErrorBody } from './to-error.js';

/** A link on its way. It has its `result` once that is final. */
export interface Entry {
  readonly input: BatchLink;
  readonly item: BatchItem;
  readonly bytes: number;
  result?: CreateResult;
}

const ENVELOPE_BYTES = '{"links":[]}'.length;

export function toEntry(input: BatchLink): Entry {
  const item = { ...input };
  // An external id makes a retry safe by itself, and a key would double the writes.
  if (!item.external_id) item.idempotency_key ??= randomUUID();
  try {
    const bytes = Buffer.byteLength(JSON.stringify(item)) + 1;
    if (ENVELOPE_BYTES + bytes <= limits.bodyBytes) return { input, item, bytes };
    const error = new ShortlinkError('body_too_large', `The link is over ${limits.bodyBytes} bytes.`);
    return { input, item, bytes, result: { input, error } };
  } catch (cause) {
    const error = new ShortlinkError('invalid_request', `The link is not JSON: ${(cause as Error).message}.`);
    return { input, item, bytes: 0, result: { input, error } };
  }
}

/** In order, and within the API's limits on items and bytes. */
export function toBatches(entries: readonly Entry[]): Entry[][] {
  const batches: Entry[][] = [];
  let room = 0;
  for (const entry of entries) {
    if (entry.bytes > room || batches.at(-1)?.length === limits.batch) {
      batches.push([]);
      room = limits.bodyBytes - ENVELOPE_BYTES;
    }
    batches.at(-1)?.push(entry);
    room -= entry.bytes;
  }
  return batches;
}

/** Gives the entries their results, and returns why the others must be sent again. */
export async function sendBatch(api: ApiClient, batch: readonly Entry[]): Promise<RetryableError[]> {
  try {
    const { results, retryAfter } = await api.createLinks(batch.map(({ item }) => item));
    return batch.flatMap((entry, index) => {
      const { input } = entry;
      const result = results[index];
      if (!result) return { isRateLimit: false, message: 'The service left a link unanswered.' };
      if ('link' in result) entry.result = { input, link: result.link };
      else if (result.status !== 429 && result.status !== 503)
        entry.result = { input, error: fromErrorBody(result.status, result) };
      else return { isRateLimit: result.status === 429, message: result.message, retryAfter };
      return [];
    });
  } catch (error) {
    if (!(error instanceof ApiResponseError && error.status === 400)) throw error;
    // One item that nests too deeply, or has too long a list, has the whole body refused.
    const [only, ...others] = batch;
    if (only && others.length === 0) {
      only.result = { input: only.input, error: fromErrorBody(error.status, error.body) };
      return [];
    }
    const half = Math.ceil(batch.length / 2);
    return [...(await sendBatch(api, batch.slice(0, half))), ...(await sendBatch(api, batch.slice(half)))];
  }
}
