import type { RescanMessage } from '../../contract/messages.js';
import type { AbuseReports } from '../abuse/reports.js';
import type { ClickStats } from '../clicks/stats.js';
import type { History } from '../links/history.js';
import type { Purges } from '../links/purges.js';
import type { LinkStore } from '../links/store.js';
import type { Queue } from '../platform/queue.js';

/** SQS's longest delay. By then the stream's clicks have been written, or the StreamLag alarm has gone off. */
const SECOND_SWEEP_SECONDS = 900;

interface Dependencies {
  readonly links: LinkStore;
  readonly history: History;
  readonly stats: Pick<ClickStats, 'erase'>;
  readonly reports: AbuseReports;
  readonly purges: Purges;
  readonly rescans: Queue<RescanMessage>;
}

/** Removes all that is known of a link, for good. */
export class Erasure {
  constructor(private readonly dependencies: Dependencies) {}

  async erase(code: string): Promise<void> {
    await this.dependencies.links.replaceWithTombstone(code);
    await this.dependencies.purges.request([code], { takedown: true });
    await this.dependencies.rescans.send({ job: 'erase', code }, SECOND_SWEEP_SECONDS);
    await this.removeRelatedData(code);
  }

  async removeRelatedData(code: string): Promise<void> {
    const { history, stats, reports } = this.dependencies;
    await Promise.all([history.erase(code), stats.erase(code), reports.close(code)]);
  }
}
