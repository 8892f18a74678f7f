import { clickLimits } from '../contract/click-filters.js';
import { OWNER_INDEX } from '../contract/tables.js';
import { compile, expr } from '../core/platform/expression.js';
import type { ItemKey, Table } from '../core/platform/table.js';

/** Of everyone's links, which have no order. */
const MOST_SCANNED = 20_000;

/** The keys of the owner's or everyone's links that were created before `time`, or undefined if they are too many. */
export async function findEarlyLinks(table: Table, owner: string | undefined, time: number) {
  const isEarly = expr`created_at < ${new Date(time).toISOString()}`;
  const ProjectionExpression = expr`code`;
  const Limit = clickLimits.format1Links + 1;
  const read = (ExclusiveStartKey: ItemKey | undefined) =>
    owner === undefined
      ? table.scan<{ code: string }>({
          ...compile({ FilterExpression: isEarly, ProjectionExpression }),
          Limit,
          ExclusiveStartKey,
        })
      : table.query<{ code: string }>({
          ...compile({ KeyConditionExpression: expr`#owner = ${owner} AND ${isEarly}`, ProjectionExpression }),
          IndexName: OWNER_INDEX,
          Limit,
          ExclusiveStartKey,
        });

  const keys: string[] = [];
  for (let scanned = 0, after: ItemKey | undefined; scanned < MOST_SCANNED;) {
    const page = await read(after);
    if (keys.push(...page.items.map(({ code }) => code)) > clickLimits.format1Links) break;
    if (!page.next) return keys;
    after = page.next;
    scanned += page.scanned;
  }
  return undefined;
}
