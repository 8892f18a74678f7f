import { setTimeout as sleep } from 'node:timers/promises';
import { CODE_PATTERN } from '../../contract/links.js';
import { linkNotFound, unavailable } from '../platform/api-error.js';
import type { Table } from '../platform/table.js';
import { randomToken } from '../platform/tokens.js';
import { diffStates, type History } from './history.js';
import {
  computeTtl,
  isLink,
  type Actor,
  type Change,
  type Link,
  type LinkItem,
  type LinkState,
  type Tombstone,
} from './link.js';

/** What a new link is made from. */
export type LinkDraft = LinkState & Partial<Pick<Link, 'alias' | 'created_at' | 'imported_clicks'>>;

export interface Intent {
  readonly action: Change['action'];
  readonly actor: Actor;
  readonly reason?: string;
}

/** The facts to change, given the link as it stands. It runs again after a conflict, and may throw a refusal. */
export type Revision = (link: Link) => Partial<LinkState> | Promise<Partial<LinkState>>;

/** Each conflict means that another change went in, so this many writers can race for one link. */
const MAX_CONFLICTS = 100;

export class LinkStore {
  constructor(
    private readonly table: Table,
    private readonly history: History,
    private readonly retentionDays: number,
  ) {}

  async get(code: string): Promise<LinkItem | undefined> {
    return CODE_PATTERN.test(code) ? this.table.get<LinkItem>({ code }) : undefined;
  }

  /** The row that holds `code` afterwards. It is the caller's if it has the caller's token. */
  async insert(draft: LinkDraft, { code, token }: Pick<Link, 'code' | 'token'>, actor: Actor): Promise<LinkItem> {
    const created = describeChange({ action: 'created', actor });
    const link: Link = {
      ...draft,
      code,
      token,
      version: 1,
      created_at: draft.created_at ?? created.at,
      created_by: actor.keyId ?? actor.owner,
      last_change: created,
      ttl: computeTtl(draft, this.retentionDays),
    };
    if (await this.table.put(link, { ConditionExpression: 'attribute_not_exists(code)' })) return link;
    const holder = await this.get(code);
    if (!holder) throw unavailable();
    return holder;
  }

  /** One versioned write, so that racing changes to different facts all hold. */
  async change(code: string, intent: Intent, revise: Revision): Promise<Link> {
    let lastAttempt: Link | undefined;
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const link = await this.get(code);
      if (!isLink(link)) throw linkNotFound();
      if (lastAttempt && (await this.tookEffect(lastAttempt, link))) return lastAttempt;

      const revised = { ...link, ...(await revise(link)) };
      const changes = diffStates(link, revised);
      const newReason = intent.reason !== undefined && intent.reason !== link.last_change.reason;
      if (Object.keys(changes).length === 0 && !(newReason && intent.actor.keyId)) return link;

      const next: Link = {
        ...revised,
        version: link.version + 1,
        last_change: { ...describeChange(intent), changes },
        ttl: computeTtl(revised, this.retentionDays),
      };
      await this.history.archiveLastChange(link);
      if (await this.replace(link, next)) return next;
      lastAttempt = next;
      await sleep(Math.random() * 10 * Math.min(conflicts, 20));
    }
    throw unavailable('Too many changes to this link at once. Try again.');
  }

  /** Replaces a link with its tombstone, which keeps the code from being given out again. */
  async replaceWithTombstone(code: string): Promise<void> {
    for (let conflicts = 0; conflicts < MAX_CONFLICTS; conflicts++) {
      const item = await this.get(code);
      if (!item) throw linkNotFound();
      const tombstone: Tombstone = { code, token: item.token, version: item.version + 1, erased: true };
      if (!isLink(item) || (await this.replace(item, tombstone))) return;
    }
    throw unavailable();
  }

  private replace(old: Link, next: LinkItem): Promise<boolean> {
    return this.table.put(next, {
      ConditionExpression: 'version = :version',
      ExpressionAttributeValues: { ':version': old.version },
    });
  }

  /** A write that the SDK retried is refused by its own first attempt. */
  private async tookEffect(lastAttempt: Link, current: Link): Promise<boolean> {
    const landed =
      current.version === lastAttempt.version
        ? current.last_change
        : await this.history.getEntry(lastAttempt.code, lastAttempt.version);
    return landed?.id === lastAttempt.last_change.id;
  }
}

const describeChange = ({ action, actor, reason }: Intent): Change => ({
  id: randomToken(),
  at: new Date().toISOString(),
  action,
  by: actor.owner,
  key_id: actor.keyId,
  reason,
});
