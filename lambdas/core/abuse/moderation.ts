import type { Actor, Link, LinkState } from '../links/link.js';
import type { Purges } from '../links/purges.js';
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
    private readonly purges: Purges,
  ) {}

  /** An admin's ruling replaces whatever the rescan found. Each step can be repeated, so a retry finishes the work. */
  async moderate(code: string, { state, reason }: Ruling, actor: Actor): Promise<Link> {
    const intent = { action: 'moderated', actor, reason } as const;
    const link = await this.links.change(code, intent, () => ({ moderation: state, threat: undefined }));
    await this.purges.request([code], { takedown: true });
    await this.reports.close(code);
    return link;
  }
}
