import middy from '@middy/core';
import type { Context, SQSEvent, SQSRecord } from 'aws-lambda';
import type { RescanMessage } from '../contract/messages.js';
import { sweepBlocklist } from '../core/abuse/blocklist-sweep.js';
import { ScheduledRescan } from '../core/abuse/scheduled-rescan.js';
import { LinkId } from '../core/codes/link-id.js';
import { createStores } from '../core/composition/stores.js';
import { Erasure } from '../core/erasure/erasure.js';
import { config } from '../core/platform/config.js';
import { setLogRoute, withLogContext } from '../core/platform/telemetry.js';

/** Time to finish the current page and to record where to continue. */
const RESERVE_MS = 60_000;

const stores = createStores();

async function runJob(record: SQSRecord, hasTime: () => boolean): Promise<void> {
  const message = JSON.parse(record.body) as RescanMessage;
  setLogRoute(`rescan ${message.job}`);
  if (message.job === 'erase') return new Erasure(stores).removeRelatedData(LinkId.fromKey(message.code));
  const repeated = Number(record.attributes.ApproximateReceiveCount) > 1;
  const after = await sweepBlocklist(stores, { after: message.after, repeated, hasTime });
  if (after !== undefined) await stores.rescans.send({ job: 'blocklist', after });
}

const rescan = middy(async ({ Records }: Partial<SQSEvent>, context: Context): Promise<void> => {
  const hasTime = () => context.getRemainingTimeInMillis() > RESERVE_MS;
  if (!Records) return new ScheduledRescan(stores).run(config.rescanLookups, hasTime);
  for (const record of Records) await runJob(record, hasTime);
});

export const handler = withLogContext(() => 'rescan', rescan);
