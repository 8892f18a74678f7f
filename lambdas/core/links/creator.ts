import { LinkId } from '../codes/link-id.js';
import { ApiError } from '../platform/api-error.js';
import type { Table } from '../platform/table.js';
import { randomToken } from '../platform/tokens.js';
import {
  MAX_COLLISIONS,
  noFreeCode,
  toCreateResult,
  type CodeAllocator,
  type CreateAttempt,
  type CreateResult,
} from './allocator.js';
import { ClaimStore, type Claim } from './claims.js';
import { getLinkId, type Actor } from './link.js';
import type { LinkDraft, LinkStore } from './store.js';

export interface CreateRequest {
  readonly actor: Actor;
  readonly alias?: string;
  readonly reuseExisting?: boolean;
  readonly idempotency?: { readonly key: readonly unknown[]; readonly fingerprint: string };
  /** Checks the request, alias included, and charges its rate limit. A repeat of a finished request skips this. */
  readonly validateAndCharge: () => Promise<LinkDraft>;
}

/** Creates links, at most one for each idempotency key whatever the retries and races. */
export class LinkCreator {
  constructor(
    private readonly links: LinkStore,
    private readonly control: Table,
    private readonly allocator: CodeAllocator,
  ) {}

  async create(request: CreateRequest): Promise<CreateResult> {
    const { actor, alias, reuseExisting, idempotency, validateAndCharge } = request;
    if (!idempotency) return this.allocate(request, { draft: await validateAndCharge(), actor, token: randomToken() });

    const claims = ClaimStore.forIdempotency(this.control, actor.owner, idempotency.key);
    const { fingerprint } = idempotency;
    const earlier = await claims.read();
    const finished = earlier && (await this.findFinished(requireSameRequest(earlier, fingerprint)));
    if (finished) return finished;

    const draft = await validateAndCharge();
    const generated = alias === undefined && !reuseExisting;
    const take = async () => {
      const aliasId = alias === undefined ? undefined : LinkId.fromCode(alias);
      const id = generated ? await this.allocator.generateId() : aliasId;
      return claims.take({ code: id?.key, token: randomToken(), fingerprint });
    };
    const claim = earlier ?? requireSameRequest(await take(), fingerprint);
    const attempt = { draft, actor, token: claim.token };
    return generated
      ? this.createAtClaimedCode(claims, claim, attempt)
      : this.createAndRecord(claims, claim, request, attempt);
  }

  private allocate({ alias, reuseExisting }: CreateRequest, attempt: CreateAttempt): Promise<CreateResult> {
    if (alias !== undefined) return this.allocator.createAtAlias(LinkId.fromCode(alias), attempt);
    return reuseExisting ? this.allocator.createOrReuse(attempt) : this.allocator.createAtNewCode(attempt);
  }

  private async findFinished(claim: Claim): Promise<CreateResult | undefined> {
    const item = claim.code === undefined ? undefined : await this.links.get(LinkId.fromKey(claim.code));
    return item?.token === claim.token ? toCreateResult(item) : undefined;
  }

  private async createAtClaimedCode(claims: ClaimStore, first: Claim, attempt: CreateAttempt): Promise<CreateResult> {
    let claim = first;
    for (let collisions = 0; collisions < MAX_COLLISIONS; collisions++) {
      const created =
        claim.code !== undefined && (await this.allocator.tryCreateAt(LinkId.fromKey(claim.code), attempt));
      if (created) return created;
      claim = await claims.move(claim, await this.allocator.generateId(), attempt.token);
    }
    throw noFreeCode();
  }

  /** With an alias or `reuse_existing`, every retry reaches the same link anyway. The claim only records which one. */
  private async createAndRecord(
    claims: ClaimStore,
    claim: Claim,
    request: CreateRequest,
    attempt: CreateAttempt,
  ): Promise<CreateResult> {
    const created = await this.allocate(request, attempt).catch(async (error: unknown) => {
      // Nothing was created, so the caller may try another alias with the same idempotency key.
      if (error instanceof ApiError && error.code === 'alias_conflict') await claims.release(claim);
      throw error;
    });
    const { link } = created;
    if (link.code !== claim.code || link.token !== claim.token) await claims.move(claim, getLinkId(link), link.token);
    return created;
  }
}

function requireSameRequest(claim: Claim, fingerprint: string): Claim {
  if (claim.fingerprint === fingerprint) return claim;
  throw new ApiError(
    'idempotency_key_reused',
    'This idempotency key was used for a different request in the last 24 hours. Use a new key for a new link.',
  );
}
