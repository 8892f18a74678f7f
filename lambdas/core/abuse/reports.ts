import { limits } from '../../contract/limits.js';
import { LinkId } from '../codes/link-id.js';
import { getLinkId, type Link } from '../links/link.js';
import { unavailable } from '../platform/api-error.js';
import { partitionQuery } from '../platform/partition.js';
import type { Table } from '../platform/table.js';
import { countMetric } from '../platform/telemetry.js';
import { digest, randomToken } from '../platform/tokens.js';
import { formatEntry, parseEntry, readReports, type ReportsItem } from './report-item.js';

export type OpenReports = ReturnType<typeof readReports> & { readonly id: LinkId };

export const REPORTS = 'report';

/** An attempt fails only if a ruling makes room between its two writes. */
const MAX_ATTEMPTS = 3;

const IS_NEW = 'NOT contains(ids, :id) AND (attribute_not_exists(latest_id) OR latest_id <> :id)';

const toKey = (id: LinkId) => ({ pk: REPORTS, sk: id.key });

/** Open abuse reports, in one item per link. Nothing about the reporter is kept. */
export class AbuseReports {
  constructor(private readonly control: Table) {}

  /** The same reason from the same form is one report. Past the cap, a report is counted and replaces the latest. */
  async add(link: Link, reason: string, formId = randomToken()): Promise<'kept' | 'counted'> {
    const Key = toKey(getLinkId(link));
    const id = digest(formId, reason).slice(0, 16);
    const entry = formatEntry(id, link, reason);
    const values = { ':id': id, ':cap': limits.reportsPerLink };
    const keep = {
      UpdateExpression: 'ADD entries :entries, ids :ids',
      ConditionExpression: `${IS_NEW} AND (attribute_not_exists(entries) OR size(entries) < :cap)`,
      ExpressionAttributeValues: { ...values, ':entries': new Set([entry]), ':ids': new Set([id]) },
    };
    const count = {
      UpdateExpression: 'SET latest = :entry, latest_id = :id ADD overflow :one',
      ConditionExpression: `${IS_NEW} AND size(entries) >= :cap`,
      ExpressionAttributeValues: { ...values, ':entry': entry, ':one': 1 },
    };
    countMetric('AbuseReport');
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      if (await this.control.update({ Key, ...keep })) return 'kept';
      if (await this.control.update({ Key, ...count })) return 'counted';
      const item = await this.control.get<ReportsItem>(Key);
      if (item?.ids?.has(id)) return 'kept';
      if (item?.latest_id === id) return 'counted';
    }
    throw unavailable();
  }

  async page(limit: number, after?: string): Promise<{ open: OpenReports[]; next?: string }> {
    const { items, next } = await this.control.query<ReportsItem>({
      ...partitionQuery(REPORTS),
      Limit: limit,
      ExclusiveStartKey: after === undefined ? undefined : { pk: REPORTS, sk: after },
    });
    const open = items.map((item) => ({ id: LinkId.fromKey(item.sk), ...readReports(item) }));
    return { open: open.filter(({ count }) => count > 0), next: next?.sk };
  }

  /**
   * Runs `rule`, and then closes the reports with these ids, or else those that were open before it. Those that were
   * only counted close with the latest of them.
   */
  async closeAfter<Result>(
    id: LinkId,
    reportIds: readonly string[] | undefined,
    rule: () => Promise<Result>,
  ): Promise<Result> {
    const Key = toKey(id);
    const { entries = [], latest_id } = (await this.control.get<ReportsItem>(Key)) ?? {};
    const isSeen = (reportId: string) => reportIds?.includes(reportId) ?? true;
    const seen = [...entries].filter((entry) => isSeen(parseEntry(entry).id));
    const result = await rule();
    if (seen.length > 0) {
      await this.control.update({
        Key,
        UpdateExpression: 'DELETE entries :seen, ids :ids',
        ExpressionAttributeValues: { ':seen': new Set(seen), ':ids': new Set(seen.map((one) => parseEntry(one).id)) },
      });
    }
    if (latest_id && isSeen(latest_id)) {
      await this.control.update({
        Key,
        UpdateExpression: 'REMOVE latest, latest_id, overflow',
        ConditionExpression: 'latest_id = :id',
        ExpressionAttributeValues: { ':id': latest_id },
      });
    }
    if (seen.length > 0 || latest_id) {
      const ConditionExpression = 'attribute_not_exists(entries) AND attribute_not_exists(latest)';
      await this.control.delete(Key, { ConditionExpression });
    }
    return result;
  }

  async erase(id: LinkId): Promise<void> {
    await this.control.delete(toKey(id));
  }
}
