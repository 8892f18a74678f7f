import { functions } from '../../contract/functions.js';
import { expr, type Expression } from '../platform/expression.js';
import type { Table } from '../platform/table.js';

const KEY = { pk: 'rescan', sk: 'pass' };

export interface Progress {
  /** The highest rank that a message has asked for. */
  readonly due: number;
  /** The rank of the last pass that reached the end of the table. */
  readonly done?: number;
  /** The pass that is under way, and the key of the last link that it has handled. */
  readonly running?: { readonly rank: number; readonly after: string };
  /** Who works on it. If one is still there when the lease is taken, that invocation failed. */
  readonly holder?: string;
}

/** The one item that the blocklist's passes share. Only the holder of its lease runs a pass. */
export class PassProgress {
  /** @param holder The message's id, so that its redelivery need not wait for its own lease to end. */
  constructor(
    private readonly control: Table,
    private readonly holder: string,
  ) {}

  async raiseDue(rank: number): Promise<void> {
    await this.control.update(KEY, expr`SET due = ${rank}`, { when: expr`attribute_not_exists(due) OR due < ${rank}` });
  }

  /** The progress as it was before, or undefined if another invocation is at work. */
  takeLease(): Promise<Progress | undefined> {
    const until = Date.now() + functions.rescan.timeoutSeconds * 1000;
    return this.control.update<Progress>(KEY, expr`SET holder = ${this.holder}, held_until = ${until}`, {
      when: expr`attribute_not_exists(holder) OR holder = ${this.holder} OR held_until < ${Date.now()}`,
      returns: 'ALL_OLD',
    });
  }

  /** Records a page as handled. Without `after`, it was the last. */
  async save(rank: number, after: string | undefined): Promise<void> {
    await this.update(
      after === undefined ? expr`SET done = ${rank} REMOVE running` : expr`SET running = ${{ rank, after }}`,
    );
  }

  /** After a failure: the next message may take over at once, and can tell that a page may be half done. */
  async expireLease(): Promise<void> {
    await this.update(expr`SET held_until = ${0}`);
  }

  /** The progress afterwards, with what other messages have asked for meanwhile. */
  async releaseLease(): Promise<Progress | undefined> {
    // The SDK may retry an update that succeeded, which then fails its condition.
    return (await this.update(expr`REMOVE holder, held_until`)) ?? this.control.get<Progress>(KEY);
  }

  private update(change: Expression): Promise<Progress | undefined> {
    return this.control.update(KEY, change, { when: expr`holder = ${this.holder}`, returns: 'ALL_NEW' });
  }
}
