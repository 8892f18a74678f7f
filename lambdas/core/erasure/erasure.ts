import type { RescanMessage } from '../../contract/messages.js';
import type { AbuseReports } from '../abuse/reports.js';
import type { ClickStats } from '../clicks/stats.js';
import type { LinkId } from '../codes/link-id.js';
import type { History } from '../links/history.js';
import type { Actor } from '../links/link.js';
import type { LinkStore } from '../links/store.js';
import type { Queue } from '../platform/queue.js';

/** SQS's longest delay. By then the clicks in the stream have been stored, or the StreamLag alarm has fired. */
const SECOND_PASS_SECONDS = 900;

interface Dependencies {
  readonly links: LinkStore;
  readonly history: History;
  readonly stats: Pick<ClickStats, 'erase'>;
  readonly reports: AbuseReports;
  readonly rescans: Queue<RescanMessage>;
}

/** Permanently removes everything that is stored about a link, except its code. */
export class Erasure {
  constructor(private readonly dependencies: Dependencies) {}

  async erase(id: LinkId, actor: Actor): Promise<void> {
    await this.dependencies.links.replaceWithTombstone(id, actor);
    await this.dependencies.rescans.send({ job: 'erase', code: id.key }, SECOND_PASS_SECONDS);
    await this.removeRelatedData(id);
  }

  async removeRelatedData(id: LinkId): Promise<void> {
    const { history, stats, reports } = this.dependencies;
    await Promise.all([history.erase(id), stats.erase(id), reports.close(id)]);
  }
}
