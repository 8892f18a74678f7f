import middy from '@middy/core';
import type { SQSEvent, SQSRecord } from 'aws-lambda';
import type { RescanMessage } from '../contract/messages.js';
import { runPass } from '../core/abuse/blocklist-passes.js';
import { rescanLinks } from '../core/abuse/scheduled-rescan.js';
import { LinkId } from '../core/codes/link-id.js';
import { readStoreDependencies } from '../core/composition/environment.js';
import { createStores } from '../core/composition/stores.js';
import { runSecondPass } from '../core/erasure/erasure.js';
import { continueLeftovers, removeLeftovers } from '../core/erasure/leftovers.js';
import { config } from '../core/platform/config.js';
import { setLogRoute, withLogContext } from '../core/platform/telemetry.js';
import { getTimeLeft, withDeadline } from '../core/platform/timeout.js';

/** Time to finish the current page and to record where to continue. */
const RESERVE_MS = 60_000;

const stores = createStores(readStoreDependencies());
const hasTime = () => getTimeLeft() > RESERVE_MS;

function runMessage({ body }: SQSRecord): Promise<void> {
  const message = JSON.parse(body) as RescanMessage;
  setLogRoute(`rescan ${message.job}`);
  const delivery = { ...message, hasTime };
  if (message.job === 'erase') return runSecondPass(stores, LinkId.fromKey(message.code), delivery);
  if (message.job === 'leftovers') return continueLeftovers(stores, delivery);
  return runPass(stores, message.rank, delivery);
}

async function runScheduled(): Promise<void> {
  // A change whose request failed half way is in the list, but not in its version.
  stores.blocklist.forget();
  await Promise.all([rescanLinks(stores, config.rescanLookups, hasTime), removeLeftovers(stores, hasTime)]);
}

const rescan = middy(async ({ Records }: Partial<SQSEvent>): Promise<void> => {
  if (!Records) return runScheduled();
  for (const record of Records) await runMessage(record);
});

export const handler = withLogContext(() => 'rescan', withDeadline(rescan));
