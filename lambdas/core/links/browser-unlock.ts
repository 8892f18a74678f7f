import { setTimeout as sleep } from 'node:timers/promises';
import { REOPEN_SECONDS } from '../../contract/lifetimes.js';
import { expr } from '../platform/expression.js';
import type { ItemKey, Table } from '../platform/table.js';
import { digest, randomToken } from '../platform/tokens.js';
import type { Link } from './link.js';

/** After this long, the request that is taking the click is taken to have died, and another goes on in its place. */
const PENDING_MS = 5000;
const POLL_MS = 50;

export interface Unlock {
  readonly id: string;
  readonly referrer?: string;
  /** When the browser's time to come back ends. */
  readonly until: number;
  /** When a request began to take its click. Absent once the browser may pass. */
  readonly pending_since?: number;
}

/** One browser's unlock of one link. It is stored before its click is taken, so that the browser's requests share one. */
export class BrowserUnlock {
  private readonly key: ItemKey;

  /** A new password ends the unlock. */
  constructor(
    private readonly control: Table,
    link: Link,
    browser: string,
  ) {
    this.key = { pk: `unlock#${digest(link.code, link.password_hash, browser)}`, sk: 'unlock' };
  }

  /** Waits while another request is taking the click. If the result is still pending, the caller must take it. */
  async read(): Promise<Unlock | undefined> {
    for (let waited = 0; ; waited += POLL_MS) {
      const unlock = await this.control.get<Unlock>(this.key);
      if (!unlock || unlock.until <= Date.now()) return undefined;
      if (!unlock.pending_since || Math.max(waited, Date.now() - unlock.pending_since) >= PENDING_MS) return unlock;
      await sleep(POLL_MS);
    }
  }

  /** A new, pending unlock. Undefined if another of the browser's requests has begun one. */
  async begin(referrer: string | undefined): Promise<Unlock | undefined> {
    const now = Date.now();
    const unlock = { id: randomToken(), referrer, until: now + REOPEN_SECONDS * 1000, pending_since: now };
    const isStored = await this.control.put(
      { ...this.key, ...unlock, ttl: Math.ceil(unlock.until / 1000) },
      expr`attribute_not_exists(pk) OR #until <= ${now} OR id = ${unlock.id}`,
    );
    return isStored ? unlock : undefined;
  }

  async confirm(unlock: Unlock): Promise<void> {
    await this.control.update(this.key, expr`REMOVE pending_since`, { when: expr`id = ${unlock.id}` });
  }

  async abandon(unlock: Unlock): Promise<void> {
    await this.control.delete(this.key, expr`id = ${unlock.id} AND attribute_exists(pending_since)`);
  }
}
