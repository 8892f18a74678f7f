import pMap from 'p-map';
import { toLowerCaseCode } from '../contract/codes.js';
import type { Caller } from '../core/access/caller.js';
import type { Reservation } from '../core/access/reservation.js';
import { ApiError, unavailable } from '../core/platform/api-error.js';
import type { HttpEvent } from '../core/platform/http.js';
import { getTimeLeft, withTimeout } from '../core/platform/timeout.js';
import { toApiError } from '../core/platform/to-api-error.js';
import { prepareLink, type Created, type PreparedLink } from './create-link.js';
import { BatchItem } from './schemas/links.js';
import type { Services } from './services.js';
import { validate } from './validation.js';

const CONCURRENCY = 10;

/** With this share of the time left, no more items start, so that those under way can end with a clear result. */
const LAST_START = 0.4;
/** With this share left, they are cut off. The rest is for the answer. */
const CUT_OFF = 0.15;
/** The share of the time that giving back unused tokens may take. */
const RELEASE = 0.05;

interface Batch {
  readonly services: Services;
  readonly event: HttpEvent;
  readonly caller: Caller;
  readonly items: readonly unknown[];
  readonly batchKey: string | undefined;
}

/** Runs items that share an alias, a key, an external id or a reused URL in order, so that the first one wins. */
function createSequencer(): <Result>(names: readonly string[], work: () => Promise<Result>) => Promise<Result> {
  const last = new Map<string, Promise<unknown>>();
  return (names, work) => {
    const earlier = names.flatMap((name) => last.get(name) ?? []);
    const result = Promise.allSettled(earlier).then(work);
    for (const name of names) last.set(name, result);
    return result;
  };
}

interface Item extends PreparedLink {
  /** What it may share with other items. */
  readonly names: readonly string[];
}

function prepareItem(
  { services, event, caller, batchKey }: Batch,
  batch: Reservation,
  item: unknown,
  position: number,
): Item {
  const { idempotency_key: ownKey, ...fields } = validate(BatchItem, item, 'The item');
  const idempotencyKey = ownKey ? [ownKey] : batchKey ? [batchKey, position] : undefined;
  const names = [
    fields.alias && `alias ${toLowerCaseCode(fields.alias)}`,
    fields.external_id && `external id ${fields.external_id}`,
    ownKey && `key ${ownKey}`,
    fields.reuse_existing && `url ${fields.url}`,
  ].filter((name) => typeof name === 'string');
  return { names, ...prepareLink({ services, event, caller, fields, idempotencyKey, batch }) };
}

function isValid({ getDraft }: Item): boolean {
  try {
    getDraft();
    return true;
  } catch {
    return false;
  }
}

const toResult = (error: unknown): ApiError => toApiError(error, 'ApiUnavailable');

/** A result for each item, in order, before the request's time is up. */
export async function createBatch(batch: Batch): Promise<(Created | ApiError)[]> {
  const time = getTimeLeft();
  /** The items that are valid and have no result yet. Tokens are taken only for those. */
  const chargeable = new Set<Item>();
  const reservation = batch.services.quotas.reserveCreates(batch.caller, () => chargeable.size);
  const items = batch.items.map((item, position) => {
    try {
      return prepareItem(batch, reservation, item, position);
    } catch (error) {
      return toResult(error);
    }
  });
  for (const item of items) if (!(item instanceof ApiError) && isValid(item)) chargeable.add(item);

  const inOrder = createSequencer();
  const createItem = (item: Item) =>
    inOrder(item.names, async () =>
      getTimeLeft() < time * LAST_START
        ? unavailable('The batch ran out of time before this item. Send it again.')
        : withTimeout(getTimeLeft() - time * CUT_OFF, item.create),
    )
      .catch(toResult)
      .finally(() => chargeable.delete(item));
  const results = await pMap(items, (item) => (item instanceof ApiError ? item : createItem(item)), {
    concurrency: CONCURRENCY,
  });
  await reservation.release(time * RELEASE);
  return results;
}
