import { hashPassword, LOCKED } from '../access/passwords.js';
import { LinkId } from '../codes/link-id.js';
import { ApiError, idempotencyKeyReused } from '../platform/api-error.js';
import type { Table } from '../platform/table.js';
import { randomToken } from '../platform/tokens.js';
import { retryCollisions, toAliasId, toCreateResult } from './allocator.js';
import type { CodeAllocator, CreateAttempt, CreateResult, Wishes } from './allocator.js';
import { ClaimStore, type Claim } from './claims.js';
import type { Fingerprint } from './fingerprint.js';
import { getLinkId } from './link.js';
import type { LinkDraft, LinkStore } from './store.js';

export interface CreateRequest extends Wishes {
  readonly idempotency?: { readonly key: readonly unknown[]; readonly fingerprint: Fingerprint };
  /** The checks that cost nothing, the alias's included. A repeat of a finished request skips them. */
  readonly validate: () => Promise<LinkDraft>;
  /** Charges the rate limit and makes the paid checks. Of the requests with one idempotency key, only one does. */
  readonly chargeAndScreen: (draft: LinkDraft) => Promise<void>;
}

/** Creates links, at most one for each idempotency key whatever the retries and races. */
export class LinkCreator {
  constructor(
    private readonly links: LinkStore,
    private readonly control: Table,
    readonly allocator: CodeAllocator,
  ) {}

  async create(request: CreateRequest): Promise<CreateResult> {
    const { actor, idempotency } = request;
    const token = randomToken();
    if (!idempotency) return this.allocator.allocate(toAttempt(request, await checkAndCharge(request), token));

    const claims = ClaimStore.forIdempotency(this.control, actor.owner, idempotency.key);
    const { claim, checked } = await this.claim(claims, request, token, idempotency.fingerprint);
    if (!(await idempotency.fingerprint.matches(claim))) throw idempotencyKeyReused('link');
    const finished = !checked && (await this.findFinished(claim));
    if (finished) {
      await this.links.finishInsert(finished.link, actor);
      return finished;
    }

    const attempt = toAttempt(request, checked ?? (await request.validate()), claim.token);
    if (needsNewCode(request)) return this.createAtClaimedCode(claims, claim, attempt);
    return this.createAndRecord(claims, claim, attempt);
  }

  /** The key's confirmed claim, with the draft if this request was the one to be charged. */
  private async claim(claims: ClaimStore, request: CreateRequest, token: string, { stored: fingerprint }: Fingerprint) {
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

  private async findFinished(claim: Claim): Promise<CreateResult | undefined> {
    const item = claim.code === undefined ? undefined : await this.links.get(LinkId.fromKey(claim.code));
    return item?.token === claim.token ? toCreateResult(item) : undefined;
  }

  private createAtClaimedCode(claims: ClaimStore, claim: Claim, attempt: CreateAttempt): Promise<CreateResult> {
    return retryCollisions(async () => {
      const created = claim.code ? await this.allocator.tryCreateAt(LinkId.fromKey(claim.code), attempt) : undefined;
      if (!created) claim = await claims.move(claim, await this.allocator.generateId(attempt), attempt.token);
      return created;
    });
  }

  /** With an alias, an external id or `reuse_existing`, every retry reaches the same link. The claim records which. */
  private async createAndRecord(claims: ClaimStore, claim: Claim, attempt: CreateAttempt): Promise<CreateResult> {
    const created = await this.allocator.allocate(attempt).catch(async (error: unknown) => {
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

function toAttempt(wishes: Wishes, draft: LinkDraft, token: string): CreateAttempt {
  const { password } = wishes;
  if (password === undefined) return { ...wishes, draft, token };
  let hash: Promise<string> | undefined;
  const locked = { ...draft, password_hash: LOCKED };
  return { ...wishes, draft: locked, token, hashPassword: () => (hash ??= hashPassword(password)) };
}

async function checkAndCharge({ validate, chargeAndScreen }: CreateRequest): Promise<LinkDraft> {
  const draft = await validate();
  await chargeAndScreen(draft);
  return draft;
}
