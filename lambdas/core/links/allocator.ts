import type { AliasRules } from '../codes/alias.js';
import type { Counter } from '../codes/counter.js';
import type { CodeGenerator } from '../codes/generator.js';
import { ApiError, linkNotFound, quote, unavailable } from '../platform/api-error.js';
import type { Table } from '../platform/table.js';
import { countMetric } from '../platform/telemetry.js';
import { ClaimStore, isFresh } from './claims.js';
import { isLink, isLive, type Actor, type Link, type LinkItem } from './link.js';
import type { LinkDraft, LinkStore } from './store.js';

/** One attempt to make a link. Retries under one idempotency key share a token. */
export interface CreateAttempt {
  readonly draft: LinkDraft;
  readonly actor: Actor;
  readonly token: string;
}

export interface CreateResult {
  readonly link: Link;
  /** The link was there before this order. */
  readonly reused: boolean;
}

/** Generated codes that one create may find taken. Even one is rare. */
export const MAX_COLLISIONS = 8;

const SUGGESTIONS = 3;

/** Finds a code for a draft and writes its row: a new code, an alias, or the code that the URL already has. */
export class CodeAllocator {
  constructor(
    private readonly links: LinkStore,
    private readonly control: Table,
    private readonly codes: { generator: Pick<CodeGenerator, 'next'>; counter: Counter; aliases: AliasRules },
  ) {}

  generateCode(): Promise<string> {
    return this.codes.generator.next();
  }

  /** The order's link at `code`, or undefined if the code is someone else's. */
  async tryCreateAt(code: string, { draft, actor, token }: CreateAttempt): Promise<CreateResult | undefined> {
    const item = await this.links.insert(draft, { code, token }, actor);
    if (item.token === token) return toNewLink(item);
    countMetric('CodeCollision');
    return undefined;
  }

  async createAtNewCode(attempt: CreateAttempt): Promise<CreateResult> {
    for (let collisions = 0; collisions < MAX_COLLISIONS; collisions++) {
      const created = await this.tryCreateAt(await this.generateCode(), attempt);
      if (created) return created;
    }
    throw noFreeCode();
  }

  async createAtAlias(code: string, { draft, actor, token }: CreateAttempt): Promise<CreateResult> {
    const item = (await this.codes.counter.hasLeased(code))
      ? await this.links.get(code)
      : await this.links.insert({ ...draft, alias: true }, { code, token }, actor);
    if (item?.token === token) return toNewLink(item);
    if (isReusable(item, draft)) return { link: item, reused: true };
    throw new ApiError(
      'alias_conflict',
      `The alias ${quote(code)} is taken. Choose another, such as a suggested one.`,
      {
        details: { suggestions: await this.findFreeVariants(code) },
      },
    );
  }

  async createOrReuse({ draft, actor, token }: CreateAttempt): Promise<CreateResult> {
    const claims = ClaimStore.forReuse(this.control, draft.owner, draft.url);
    let claim = (await claims.read()) ?? (await claims.take({ code: await this.generateCode(), token }));
    for (let moves = 0; moves < MAX_COLLISIONS; moves++) {
      const code = claim.code ?? '';
      let item = await this.links.get(code);
      // An old claim's link may have been reclaimed by TTL, and its code must stay dead.
      if (!item && isFresh(claim)) item = await this.links.insert(draft, { code, token: claim.token }, actor);
      if (item?.token === token) return toNewLink(item);
      if (item?.token === claim.token && isReusable(item, draft)) return { link: item, reused: true };
      if (item && item.token !== claim.token) countMetric('CodeCollision');
      claim = await claims.move(claim, { code: await this.generateCode(), token });
    }
    throw noFreeCode();
  }

  private async findFreeVariants(alias: string): Promise<string[]> {
    const variants = [...new Set(this.codes.aliases.suggestVariants(alias))];
    const items = await Promise.all(variants.map((variant) => this.links.get(variant)));
    return variants.filter((_, index) => !items[index]).slice(0, SUGGESTIONS);
  }
}

export const noFreeCode = (): ApiError => unavailable('No free code was found. Try again.');

const isReusable = (item: LinkItem | undefined, draft: LinkDraft): item is Link =>
  isLink(item) && item.owner === draft.owner && item.url === draft.url && isLive(item);

function toNewLink(item: LinkItem): CreateResult {
  if (!isLink(item)) throw linkNotFound();
  return { link: item, reused: false };
}
