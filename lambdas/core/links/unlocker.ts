import { isUsedUp } from '../../contract/link-status.js';
import type { PasswordAttempts } from '../access/password-attempts.js';
import { verifyPassword } from '../access/passwords.js';
import type { Pass } from '../access/unlock-tokens.js';
import type { Trail } from '../codes/query-token.js';
import { linkNotFound } from '../platform/api-error.js';
import { fieldError } from '../platform/field-error.js';
import type { Issue } from '../platform/issue.js';
import type { Table } from '../platform/table.js';
import { randomToken } from '../platform/tokens.js';
import { checkAvailable } from './availability.js';
import { BrowserUnlock, type Unlock } from './browser-unlock.js';
import { settleClick, takeClick } from './click-limit.js';
import { getLinkId, isLink, isProtected, type Link, type LinkItem } from './link.js';

interface Visitor {
  readonly network: string;
  readonly password?: string | null;
  /** Tells one browser from all others. A program has none. */
  readonly browser?: string;
  readonly referrer?: string;
}

/** What the visitor needs at the short URL. */
export interface Admission extends Trail {
  readonly pass?: Pass;
}

const wrongPassword = (code: Issue['code'], message: string) =>
  fieldError('wrong_password', { path: ['password'], code, message });

const refuse = (link: Link): Admission => (isUsedUp(link) ? { pass: 'spent' } : {});

/** Lets a visitor through a link's password and its limit on clicks. */
export class Unlocker {
  constructor(
    private readonly table: Table,
    private readonly control: Table,
    private readonly attempts: PasswordAttempts,
  ) {}

  /** Throws if the link would lead the visitor nowhere. */
  async unlock(first: LinkItem, visitor: Visitor): Promise<Admission> {
    let verified: string | undefined;
    for (let item: LinkItem | undefined = first; item; item = await this.table.get<LinkItem>({ code: first.code })) {
      const record = this.findRecord(item, visitor.browser);
      const earlier = await record?.read();
      // The last click may be this browser's own.
      const isOwn = earlier && (!earlier.pending_since || (isLink(item) && item.pending_uses?.has(earlier.id)));
      const { link, detour } = checkAvailable(isOwn ? { ...item, used_clicks: 0 } : item);
      if (detour || !isProtected(link)) return refuse(link);
      if (link.password_hash !== undefined && link.password_hash !== verified) await this.checkPassword(link, visitor);
      verified = link.password_hash;

      const unlock = earlier ?? (record ? await record.begin(visitor.referrer) : undefined);
      const admission = record ? unlock && (await this.admitBrowser(link, record, unlock)) : await this.admit(link);
      if (admission) return admission;
    }
    throw linkNotFound();
  }

  /** Lets a browser through again if it has unlocked the link. It needs no password, and uses up nothing more. */
  async reopen(link: Link, browser: string | undefined): Promise<Admission> {
    const record = this.findRecord(link, browser);
    const earlier = await record?.read();
    return (record && earlier && (await this.admitBrowser(link, record, earlier))) ?? refuse(link);
  }

  private findRecord(item: LinkItem, browser: string | undefined): BrowserUnlock | undefined {
    return browser && isLink(item) && isProtected(item) ? new BrowserUnlock(this.control, item, browser) : undefined;
  }

  /** Undefined if no click could be taken. */
  private async admit(link: Link, use: Partial<Unlock> = {}, confirm?: () => Promise<void>) {
    const { id = randomToken(), until, referrer } = use;
    const isLimited = link.max_clicks !== undefined;
    if (isLimited && !(await takeClick(this.table, link, { id, until }))) return undefined;
    await confirm?.();
    if (isLimited) await settleClick(this.table, link, { id });
    return { pass: 'open', id, referrer } satisfies Admission;
  }

  private async admitBrowser(link: Link, record: BrowserUnlock, unlock: Unlock): Promise<Admission | undefined> {
    if (!unlock.pending_since) return { pass: 'open', id: unlock.id, referrer: unlock.referrer };
    const admission = await this.admit(link, unlock, () => record.confirm(unlock));
    if (!admission) await record.abandon(unlock);
    return admission;
  }

  private async checkPassword(link: Link, { network, password }: Visitor): Promise<void> {
    if (!password) throw wrongPassword('required', 'This link needs a password.');
    if (await this.attempts.attempt(getLinkId(link), network, () => verifyPassword(password, link.password_hash)))
      return;
    throw wrongPassword('wrong_password', 'That is not the password. Check it, and try again.');
  }
}
