import { MAX_LINKS_PER_PURGE } from '../contract/purge-message.js';
import type { PurgeBudget } from './budget.js';
import type { Invalidator } from './invalidator.js';
import type { ParsedMessage, Purge } from './message.js';

/** One purge for each change. An admin may repeat an owner's change, which makes it a takedown. */
function toDistinctPurges(messages: readonly ParsedMessage[]): Purge[] {
  const byChange = new Map<string, Purge>();
  for (const purge of messages.flatMap(({ purges }) => purges)) {
    if (purge.takedown || !byChange.has(purge.change)) byChange.set(purge.change, purge);
  }
  return [...byChange.values()];
}

/** Purges one domain's links by their tags while the budget lasts, and the rest with a wildcard. */
export class Purger {
  constructor(
    private readonly invalidator: Invalidator,
    private readonly budget: PurgeBudget,
  ) {}

  /** Returns the messages that came too late for this minute's wildcard, and must wait for the next. */
  async purge(messages: readonly ParsedMessage[]): Promise<ParsedMessage[]> {
    const { paid, done, refused } = await this.budget.charge(this.chooseForTags(messages));
    const tags = new Set(paid.map(({ id }) => `#${id.cacheTag}`));
    if (tags.size > 0) await this.invalidator.invalidate([...tags]);
    await this.budget.recordDone(paid);

    const purged = new Set([...paid, ...done].map(({ change }) => change));
    const isWaiting = ({ purges }: ParsedMessage) =>
      purges.some((purge) => !purged.has(purge.change) && !this.isCovered(purge));
    if (messages.some(isWaiting)) await this.invalidator.invalidateAll();
    await this.budget.recordDone(refused.filter((purge) => this.isCovered(purge)));
    return messages.filter(isWaiting);
  }

  /** A bulk change is left to the wildcard. A single link that shares its batch need not wait for that. */
  private chooseForTags(messages: readonly ParsedMessage[]): Purge[] {
    const findOpen = (some: readonly ParsedMessage[]) => toDistinctPurges(some).filter((one) => !this.isCovered(one));
    const small = messages.filter(({ isBulk }) => !isBulk);
    const open = findOpen(small);
    return open.length <= MAX_LINKS_PER_PURGE ? open : findOpen(small.filter(({ purges }) => purges.length === 1));
  }

  private isCovered({ dueAt }: Purge): boolean {
    return dueAt <= this.invalidator.emptiedAt;
  }
}
