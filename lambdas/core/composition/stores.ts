import type { PurgeMessage, RescanMessage } from '../../contract/messages.js';
import { Blocklist } from '../abuse/blocklist.js';
import { AbuseReports } from '../abuse/reports.js';
import { WebRisk } from '../abuse/web-risk.js';
import { ClickStats } from '../clicks/stats.js';
import { History } from '../links/history.js';
import { Purges } from '../links/purges.js';
import { LinkStore } from '../links/store.js';
import { config, requireEnv } from '../platform/config.js';
import { sqsQueue } from '../platform/queue.js';
import { createDocumentClient, Table } from '../platform/table.js';

/** What the two functions that change links, the API and the rescan, both work with. */
export function createStores() {
  const client = createDocumentClient();
  const table = new Table(client, requireEnv('linksTable'));
  const control = new Table(client, requireEnv('controlTable'));
  const history = new History(control);
  return {
    table,
    control,
    history,
    links: new LinkStore(table, history, config.retentionDays),
    stats: new ClickStats(new Table(client, requireEnv('clicksTable'))),
    blocklist: new Blocklist(control),
    reports: new AbuseReports(control),
    webRisk: WebRisk.fromEnvironment(),
    purges: new Purges(sqsQueue<PurgeMessage>(requireEnv('purgeQueueUrl'))),
    rescans: sqsQueue<RescanMessage>(requireEnv('rescanQueueUrl')),
  };
}
