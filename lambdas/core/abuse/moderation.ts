import type { LinkId } from '../codes/link-id.js';
import type { Actor, Link, LinkState } from '../links/link.js';
import type { LinkStore } from '../links/store.js';
import type { AbuseReports } from './reports.js';

export interface Ruling {
  readonly state: NonNullable<LinkState['moderation']>;
  readonly reason: string;
}

export class Moderation {
  constructor(
    private readonly links: LinkStore,
    private readonly reports: AbuseReports,
  ) {}

  /** An admin's ruling replaces whatever the rescan found. Each step is idempotent, so a retry finishes the work. */
  async moderate(id: LinkId, { state, reason }: Ruling, actor: Actor): Promise<Link> {
    const intent = { action: 'moderated', actor, reason } as const;
    const link = await this.links.change(id, intent, () => ({ moderation: state, threat: undefined }));
    await this.reports.close(id);
    return link;
  }
}
