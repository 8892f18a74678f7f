import pMap from 'p-map';
import type { Caller } from '../core/access/caller.js';
import type { Reservation } from '../core/access/reservation.js';
import { foldSpellings } from '../core/codes/spellings.js';
import type { LinkDraft } from '../core/links/store.js';
import { ApiError, unavailable } from '../core/platform/api-error.js';
import { createSequencer } from '../core/platform/sequencer.js';
import { getTimeLeft, withTimeout } from '../core/platform/timeout.js';
import { toApiError } from '../core/platform/to-api-error.js';
import { prepareLink, type Created, type Request } from './create-link.js';
import { BatchItem } from './schemas/links.js';
import { validate } from './validation.js';

const CONCURRENCY = 10;

/** With this share of the time left, no more items start, so that those under way can end with a clear result. */
const LAST_START = 0.4;
/** With this share left, they are cut off. The rest is for the answer. */
const CUT_OFF = 0.15;
/** The share of the time that giving back unused tokens may take. */
const RELEASE = 0.05;

type Call = Pick<Request, 'services' | 'event' | 'dryRun'> & { readonly caller: Caller };

type Item = ReturnType<typeof prepareItem>;

/** `names` has what the item may share with others. `keyInBatch` applies unless it has a key of its own. */
function prepareItem(call: Call, batch: Reservation, item: unknown, keyInBatch?: readonly unknown[]) {
  const { idempotency_key: ownKey, ...fields } = validate(BatchItem, item, 'The item');
  const { getDraft, create } = prepareLink({ ...call, fields, idempotencyKey: ownKey ? [ownKey] : keyInBatch, batch });
  const draft = tryGetDraft(getDraft);
  const names = [
    fields.alias && `alias ${foldSpellings(fields.alias.normalize('NFC'))}`,
    fields.external_id && `external id ${fields.external_id}`,
    ownKey && `key ${ownKey}`,
    fields.reuse_existing && `url ${(draft ?? fields).url}`,
  ].filter((name) => typeof name === 'string');
  return { names, isValid: draft !== undefined, create };
}

function tryGetDraft(getDraft: () => LinkDraft): LinkDraft | undefined {
  try {
    return getDraft();
  } catch {
    return undefined;
  }
}

const toResult = (error: unknown): ApiError => toApiError(error, 'ApiUnavailable');

/** A result for each item, in order, before the request's time is up. */
export async function createBatch(call: Call, sent: unknown[], batchKey?: string): Promise<(Created | ApiError)[]> {
  const time = getTimeLeft();
  /** The items that are valid and have no result yet. Tokens are taken only for those. */
  const chargeable = new Set<Item>();
  const reservation = call.services.quotas.reserveCreates(call.caller, () => chargeable.size);
  const items = sent.map((item, position) => {
    try {
      return prepareItem(call, reservation, item, batchKey ? [batchKey, position] : undefined);
    } catch (error) {
      return toResult(error);
    }
  });
  for (const item of items) if (!(item instanceof ApiError) && item.isValid) chargeable.add(item);

  // Of the items that share an alias, a key, an external id or a reused URL, the first one wins.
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
