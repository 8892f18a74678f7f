import { limits } from '../../contract/limits.js';
import { LinkId } from '../codes/link-id.js';
import { partitionQuery } from '../platform/partition.js';
import type { Table } from '../platform/table.js';
import { countMetric } from '../platform/telemetry.js';
import { randomToken } from '../platform/tokens.js';

export interface OpenReports {
  readonly id: LinkId;
  /** Newest first. */
  readonly reasons: { readonly at: string; readonly reason: string }[];
}

const REPORTS = 'report';

/** Open abuse reports, in one item per link. Nothing about the reporter is kept. */
export class AbuseReports {
  constructor(private readonly control: Table) {}

  /** Adding to a set is safe to retry. Past the cap, more reports would tell an admin nothing new. */
  async add(id: LinkId, reason: string): Promise<void> {
    await this.control.update({
      Key: { pk: REPORTS, sk: id.key },
      UpdateExpression: 'ADD entries :entry',
      ConditionExpression: 'attribute_not_exists(entries) OR size(entries) < :cap',
      ExpressionAttributeValues: {
        ':entry': new Set([`${new Date().toISOString()} ${randomToken()} ${reason}`]),
        ':cap': limits.reportsPerLink,
      },
    });
    countMetric('AbuseReport');
  }

  async page(limit: number, after?: string): Promise<{ open: OpenReports[]; next?: string }> {
    const { items, next } = await this.control.query<{ sk: string; entries: Set<string> }>({
      ...partitionQuery(REPORTS),
      Limit: limit,
      ExclusiveStartKey: after === undefined ? undefined : { pk: REPORTS, sk: after },
    });
    const open = items.map(({ sk, entries }) => ({
      id: LinkId.fromKey(sk),
      reasons: [...entries].sort().reverse().map(parseReport),
    }));
    return { open, next: next?.sk };
  }

  async close(id: LinkId): Promise<void> {
    await this.control.delete({ pk: REPORTS, sk: id.key });
  }
}

function parseReport(entry: string): OpenReports['reasons'][number] {
  const [at = '', , ...words] = entry.split(' ');
  return { at, reason: words.join(' ') };
}
