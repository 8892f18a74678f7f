import pMap from 'p-map';
import { ifUnchanged, type Table } from '../platform/table.js';
import { COLUMNS } from './columns.js';
import { toPagePeriod, type DayItem, type DayItemId, type PageItem, type SummaryItem } from './day-item.js';
import type { DaySecret } from './day-secret.js';
import { encodeRows, Rows } from './rows.js';
import { isRollup } from './scope.js';
import { addToSummary, listAdditions } from './summaries.js';

const CONCURRENCY = 4;

/** One of the summaries that a full day item's rows go to. */
interface SealingStep {
  readonly key: { readonly code: string; readonly period: string };
  /** The item's next state, or undefined if it already has the rows. */
  apply(stored: SummaryItem | undefined): SummaryItem | undefined;
}

/**
 * What becomes of a full day item's rows: a page, if single clicks are kept, and additions to the summaries. All of it
 * can be repeated, and by several writers at once, because each item notes the revision that it has taken.
 */
export function planSealing(id: DayItemId, full: DayItem, ttl: number, secret: DaySecret | undefined) {
  const rows = new Rows(full.rows);
  const page = secret && secret.ttl === full.kept ? toPage(id, full, rows, secret) : undefined;
  const steps = listAdditions(id, rows).map((addition): SealingStep => ({
    key: addition.key,
    apply(stored) {
      if (stored && stored.upto >= full.revision) return undefined;
      const writes = (stored?.writes ?? 0) + 1;
      return { ...addition.key, ...addToSummary(stored, addition), upto: full.revision, writes, ttl };
    },
  }));
  const owners = new Set([...(full.owners ?? []), ...rows.readText(COLUMNS.owner).texts.filter(Boolean)]);
  const emptied: DayItem = {
    ...full,
    rows: encodeRows([]),
    full: undefined,
    kept: page ? full.kept : 0,
    span: Math.max(full.span ?? 0, page ? page.last - page.first : 0),
    owners: isRollup(id.scope) ? undefined : [...owners],
  };
  return { page, steps, emptied };
}

function toPage({ scope, lane }: DayItemId, full: DayItem, rows: Rows, secret: DaySecret): PageItem {
  const times = rows.select().map(secret.reveal(rows).getTime);
  const first = times.reduce((earliest, time) => Math.min(earliest, time), Infinity);
  const last = times.reduce((latest, time) => Math.max(latest, time), 0);
  const { revision } = full;
  const period = `${toPagePeriod(last)}${lane}#${revision}`;
  return { code: scope, period, rows: full.rows, lane, revision, first, last, ttl: full.kept };
}

/** Returns the day item without its rows, for the caller to store as its next revision. */
export async function sealDay(table: Table, ...input: Parameters<typeof planSealing>): Promise<DayItem> {
  const { page, steps, emptied } = planSealing(...input);
  // First, so that a summary can be made again from the pages. A page that exists may have had a link erased from it.
  if (page) await table.put(page, ifUnchanged('revision', undefined));
  const items = await table.getMany<SummaryItem>(steps.map(({ key }) => key));

  /** A put fails its condition if another writer, or the SDK's own retry, has added the rows, or after an erasure. */
  async function take(step: SealingStep, stored: SummaryItem | undefined): Promise<void> {
    const next = step.apply(stored);
    if (!next || (await table.put(next, ifUnchanged('writes', stored?.writes)))) return;
    await take(step, await table.get<SummaryItem>(step.key));
  }
  const findStored = ({ key }: SealingStep) => items.find(({ period }) => period === key.period);
  await pMap(steps, (step) => take(step, findStored(step)), { concurrency: CONCURRENCY });
  return emptied;
}
