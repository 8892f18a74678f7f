import type { RescanMessage } from '../../contract/messages.js';
import type { PurgeMessage } from '../../contract/purge-message.js';
import { Blocklist } from '../abuse/blocklist.js';
import { ClearedLinks } from '../abuse/cleared-links.js';
import { paceLookups } from '../abuse/lookup-pace.js';
import { AbuseReports } from '../abuse/reports.js';
import { WebRisk } from '../abuse/web-risk.js';
import { RateLimiter } from '../access/rate-limiter.js';
import { ClickStats } from '../clicks/stats.js';
import { Counter } from '../codes/counter.js';
import { History } from '../links/history.js';
import { queuePurges } from '../links/purges.js';
import { LinkStore } from '../links/store.js';
import { config, readEnv, requireEnv } from '../platform/config.js';
import { sqsQueue } from '../platform/queue.js';
import { createDynamoClient, Table } from '../platform/table.js';
import { LinkAnnouncer } from '../webhooks/link-events.js';
import { webhookQueue } from '../webhooks/messages.js';
import { Outbox } from '../webhooks/outbox.js';
import { Subscriptions } from '../webhooks/subscriptions.js';

/** The composition root that the API and the rescan share. They are the two functions that change links. */
export function createStores() {
  const client = createDynamoClient();
  const table = new Table(client, requireEnv('linksTable'));
  const control = new Table(client, requireEnv('controlTable'));
  const history = new History(control);
  const purges = sqsQueue<PurgeMessage>(requireEnv('purgeQueueUrl'));
  const stats = new ClickStats(new Table(client, requireEnv('clicksTable')));
  const subscriptions = new Subscriptions(control);
  const { enqueue } = new Outbox(control, webhookQueue(requireEnv('webhookQueueUrl')));
  const announcer = new LinkAnnouncer({ subscriptions, enqueue, stats, baseUrl: requireEnv('baseUrl') });
  const links = new LinkStore(table, history, config.retentionDays, async (writes) => {
    // Neither waits for the other. An erasure or a rescan has only this chance to announce, even if its purge fails.
    const results = await Promise.allSettled([queuePurges(purges, writes), announcer.announce(writes)]);
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  });
  const limiter = new RateLimiter(control);
  return {
    table,
    control,
    history,
    links,
    limiter,
    counter: new Counter(control, { isAdopted: readEnv('controlAdopted') === '1' }),
    stats,
    subscriptions,
    enqueue,
    blocklist: new Blocklist(control),
    reports: new AbuseReports(control),
    cleared: new ClearedLinks(control, links),
    webRisk: WebRisk.fromEnvironment(paceLookups(limiter)),
    rescans: sqsQueue<RescanMessage>(requireEnv('rescanQueueUrl')),
  };
}
