import { hashPassword, LOCKED } from '../access/passwords.js';
import { LinkId } from '../codes/link-id.js';
import { ApiError, idempotencyKeyReused } from '../platform/api-error.js';
import type { Table } from '../platform/table.js';
import { randomToken } from '../platform/tokens.js';
import {
  MAX_COLLISIONS,
  noFreeCode,
  toAliasId,
  toCreateResult,
  type CodeAllocator,
  type CreateAttempt,
  type CreateResult,
  type Naming,
} from './allocator.js';
import { ClaimStore, type Claim } from './claims.js';
import { ExternalCreate } from './external-create.js';
import { ExternalIds } from './external-ids.js';
import type { Fingerprint } from './fingerprint.js';
import { getLinkId, type Actor } from './link.js';
import type { LinkDraft, LinkStore } from './store.js';

export interface CreateRequest extends Naming {
  readonly actor: Actor;
  /** It is hashed once, when the request has been charged and its link is about to be stored. */
  readonly password?: string;
  readonly externalId?: string;
  readonly reuseExisting?: boolean;
  readonly idempotency?: { readonly key: readonly unknown[]; readonly fingerprint: Fingerprint };
  /** The checks that cost nothing, the alias's included. A repeat of a finished request skips them. */
  readonly validate: () => Promise<LinkDraft>;
  /** Charges the rate limit and makes the paid checks. Of the requests with one idempotency key, only one does. */
  readonly chargeAndScreen: (draft: LinkDraft) => Promise<void>;
}

/** Creates links, at most one for each idempotency key whatever the retries and races. */
export class LinkCreator {
  private readonly external: ExternalCreate;

  constructor(
    private readonly links: LinkStore,
    private readonly control: Table,
    private readonly allocator: CodeAllocator,
  ) {
    this.external = new ExternalCreate(allocator, new ExternalIds(control, links));
  }

  async create(request: CreateRequest): Promise<CreateResult> {
    const { actor, idempotency } = request;
    const token = randomToken();
    if (!idempotency) return this.allocate(request, toAttempt(request, await checkAndCharge(request), token));

    const claims = ClaimStore.forIdempotency(this.control, actor.owner, idempotency.key);
    const { claim, checked } = await this.claim(claims, request, token, idempotency.fingerprint);
    if (!(await idempotency.fingerprint.matches(claim))) throw idempotencyKeyReused('link');
    const finished = !checked && (await this.findFinished(claim));
    if (finished) {
      await this.links.finishInsert(finished.link, actor);
      return finished;
    }

    const attempt = toAttempt(request, checked ?? (await request.validate()), claim.token);
    return needsNewCode(request)
      ? this.createAtClaimedCode(claims, claim, attempt)
      : this.createAndRecord(claims, claim, request, attempt);
  }

  /** The key's confirmed claim, with the draft if this request was the one to be charged. */
  private async claim(
    claims: ClaimStore,
    request: CreateRequest,
    token: string,
    { stored: fingerprint }: Fingerprint,
  ): Promise<{ claim: Claim; checked?: LinkDraft }> {
    let checked: LinkDraft | undefined;
    try {
      let claim = await claims.hold(token, fingerprint);
      while (claim.pending) {
        checked ??= await checkAndCharge(request);
        claim = await claims.confirm(claim, await this.chooseId(request));
        if (claim.pending) claim = await claims.hold(token, fingerprint);
      }
      return { claim, checked };
    } catch (error) {
      // If this fails too, a repeat takes the claim over after a few seconds.
      await claims.abandon(token).catch(() => undefined);
      throw error;
    }
  }

  private async chooseId(request: CreateRequest): Promise<LinkId | undefined> {
    if (needsNewCode(request)) return this.allocator.generateId(request);
    return request.alias === undefined ? undefined : toAliasId(request.alias, request.domain);
  }

  private allocate({ alias, externalId, reuseExisting }: CreateRequest, attempt: CreateAttempt): Promise<CreateResult> {
    if (externalId !== undefined)
      return this.external.create({ owner: attempt.draft.owner, external_id: externalId }, attempt);
    if (alias !== undefined) return this.allocator.createAtAlias(alias, attempt);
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
      claim = await claims.move(claim, await this.allocator.generateId(attempt), attempt.token);
    }
    throw noFreeCode();
  }

  /** With an alias, an external id or `reuse_existing`, every retry reaches the same link. The claim records which. */
  private async createAndRecord(
    claims: ClaimStore,
    claim: Claim,
    request: CreateRequest,
    attempt: CreateAttempt,
  ): Promise<CreateResult> {
    const created = await this.allocate(request, attempt).catch(async (error: unknown) => {
      // Nothing was created, so the caller may try another alias or id with the same idempotency key.
      if (error instanceof ApiError && error.status === 409) await claims.release(claim);
      throw error;
    });
    const { link } = created;
    if (link.code !== claim.code || link.token !== claim.token) await claims.move(claim, getLinkId(link), link.token);
    return created;
  }
}

const needsNewCode = ({ alias, externalId, reuseExisting }: CreateRequest): boolean =>
  alias === undefined && externalId === undefined && !reuseExisting;

function toAttempt(request: CreateRequest, draft: LinkDraft, token: string): CreateAttempt {
  const { actor, domain, alias, style, password } = request;
  const attempt = { draft, actor, token, domain, alias, style };
  if (password === undefined) return attempt;
  let hash: Promise<string> | undefined;
  const locked = { ...draft, password_hash: LOCKED };
  return { ...attempt, draft: locked, password, hashPassword: () => (hash ??= hashPassword(password)) };
}

async function checkAndCharge({ validate, chargeAndScreen }: CreateRequest): Promise<LinkDraft> {
  const draft = await validate();
  await chargeAndScreen(draft);
  return draft;
}
