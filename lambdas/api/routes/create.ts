import pMap from 'p-map';
import * as z from 'zod';
import { limits } from '../../contract/limits.js';
import { unauthorized } from '../../core/access/authenticator.js';
import type { Caller } from '../../core/access/caller.js';
import { ApiError } from '../../core/platform/api-error.js';
import { config } from '../../core/platform/config.js';
import { json, type HttpEvent } from '../../core/platform/http.js';
import { toApiError } from '../../core/platform/to-api-error.js';
import { createLink } from '../create-link.js';
import { etagHeader } from '../present.js';
import { route } from '../route.js';
import { Batch, BatchItem, BatchResults, IdempotencyKey, Link, NewLink } from '../schemas/links.js';
import { validate } from '../validation.js';

const BATCH_CONCURRENCY = 10;

const headers = { 'Idempotency-Key': 'For 24 hours, a repeat with this key gets the same link and makes no other.' };

function parseIdempotencyKey(event: HttpEvent): string | undefined {
  const sent = event.headers['idempotency-key'];
  return sent === undefined ? undefined : validate(IdempotencyKey, sent, 'Idempotency-Key');
}

const create = route(
  {
    id: 'createLink',
    method: 'POST',
    path: '/v1/links',
    summary: 'Shorten a URL',
    access: 'optional',
    headers,
    body: NewLink,
    responses: {
      200: { description: 'A link that was already there.', schema: Link },
      201: { description: 'The new link.', schema: Link },
    },
    errorStatuses: [403, 404, 409, 422, 429],
  },
  async ({ event, caller, body }) => {
    if (!caller && !config.anonymous) throw unauthorized();
    const key = parseIdempotencyKey(event);
    const { status, link, stored } = await createLink({
      event,
      caller,
      fields: body,
      idempotencyKey: key ? [key] : undefined,
    });
    return json(status, link, { location: `/v1/links/${link.code}`, ...etagHeader(stored) });
  },
);

/** Runs items that share an alias, an idempotency key or a reused URL in order, so that the first one wins. */
function createSequencer(): <Result>(names: readonly string[], work: () => Promise<Result>) => Promise<Result> {
  const last = new Map<string, Promise<unknown>>();
  return (names, work) => {
    const result = Promise.allSettled(names.flatMap((name) => last.get(name) ?? [])).then(work);
    for (const name of names) last.set(name, result);
    return result;
  };
}

async function createAll(event: HttpEvent, caller: Caller, items: readonly unknown[]) {
  const batchKey = parseIdempotencyKey(event);
  const inOrder = createSequencer();
  const createItem = async (item: unknown, position: number) => {
    const { idempotency_key: ownKey, ...fields } = validate(BatchItem, item, 'The item');
    const idempotencyKey = ownKey ? [ownKey] : batchKey ? [batchKey, position] : undefined;
    const names = [
      fields.alias && `alias ${fields.alias}`,
      ownKey && `key ${ownKey}`,
      fields.reuse_existing && `url ${fields.url}`,
    ];
    const { status, link } = await inOrder(
      names.filter((name) => typeof name === 'string'),
      () => createLink({ event, caller, fields, idempotencyKey, inBatch: true }),
    );
    return { status, link };
  };
  return pMap(
    items,
    (item, position) => createItem(item, position).catch((error: unknown) => toApiError(error, 'ApiUnavailable')),
    {
      concurrency: BATCH_CONCURRENCY,
    },
  );
}

const batch = route(
  {
    id: 'createLinks',
    method: 'POST',
    path: '/v1/links/batch',
    summary: `Shorten up to ${limits.batch} URLs`,
    access: 'key',
    headers,
    body: Batch,
    documentedBody: z.strictObject({ links: z.array(BatchItem).max(limits.batch) }),
    responses: { 200: { description: 'A result for each item, in order.', schema: BatchResults } },
  },
  async ({ event, caller, body }) => {
    const outcomes = await createAll(event, caller, body.links);
    const results = outcomes.map((item) => (item instanceof ApiError ? { status: item.status, ...item.body } : item));
    const wait = Math.max(
      0,
      ...outcomes.map((item) => (item instanceof ApiError ? Number(item.extras.headers?.['retry-after'] ?? 0) : 0)),
    );
    return json(200, { results }, wait ? { 'retry-after': String(wait) } : {});
  },
);

export const createRoutes = [create, batch];
