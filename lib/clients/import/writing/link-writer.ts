import type { BatchItem, Link, LinkPatch, Me } from '../../../../lambdas/api/types.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import type { RetryingClient } from '../../sdk/batches.js';
import { toDeleted } from '../../sdk/deleted-link.js';
import type { Domains } from '../../sdk/domains.js';
import { ApiResponseError } from '../../sdk/errors.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { RowError } from '../errors.js';
import type { Row } from '../values/row.js';
import { Batcher } from './batcher.js';

/** `domain` is undefined for the default one. */
export type OwnedRow = Row & { readonly owner: string; readonly domain?: string };

/** The result of creating or finding a link at a code. In a dry run, a code that would be made has no link. */
export type EnsureResult =
  | { readonly state: 'made'; readonly code: string; readonly link?: Link }
  | { readonly state: 'found'; readonly code: string; readonly link: Link; readonly hasRowPassword?: boolean }
  | { readonly state: 'taken'; readonly code: string };

/** Every request that an import makes about a link. In a dry run it only reads. */
export class LinkWriter {
  private readonly batcher: Batcher;
  /** With a rate limit, it reads first: a create would spend a token even if the link already exists. */
  private readonly lookFirst: boolean;

  constructor(
    private readonly client: RetryingClient,
    private readonly me: Me,
    private readonly domains: Domains,
    private readonly dryRun: boolean,
    private readonly signal?: AbortSignal,
  ) {
    this.batcher = new Batcher(client, signal);
    this.lookFirst = dryRun || me.creates_per_hour !== null;
  }

  async find(code: string, { domain }: OwnedRow): Promise<Link | undefined> {
    for (const id of this.domains.listIds({ code, domain })) {
      this.signal?.throwIfAborted();
      const link = await this.client.findLink(id);
      if (link) return link;
    }
    return undefined;
  }

  async ensureLink(code: string, row: OwnedRow): Promise<EnsureResult> {
    const known = this.lookFirst ? await this.find(code, row) : undefined;
    if (known) return { state: 'found', code, link: known };
    if (this.dryRun) return { state: 'made', code };

    const result = await this.batcher.create(this.toBatchItem(code, row));
    if ('link' in result) {
      const { link, status } = result;
      if (status === 201) return { state: 'made', code, link: await this.setStatus(link, row) };
      // The service returns an existing link only if it has the password that was sent.
      const isAtCode = this.domains.listIds({ code, domain: row.domain }).includes(link.id);
      if (isAtCode || !row.settings.external_id) return { state: 'found', code, link, hasRowPassword: true };
    } else if (result.error !== 'alias_conflict' && result.error !== 'external_id_conflict') {
      throw new RowError(result.message);
    }
    // The row's own link also gives a conflict once it has been disabled, has expired or was edited.
    const link = await this.find(code, row);
    if (link) return { state: 'found', code, link };
    if ('link' in result) throw new RowError(`its external_id is already that of ${describeLinkId(result.link.id)}.`);
    if (result.error === 'alias_conflict') return { state: 'taken', code };
    throw new RowError(result.message);
  }

  async update(link: Link, changes: LinkPatch, row: Row): Promise<Link> {
    if (this.dryRun) return link;
    const edited =
      Object.keys(changes).length > 0 ? await this.client.editLink(link.id, changes).catch(throwAsRowError) : link;
    return this.setStatus(edited, row);
  }

  chooseOwner({ owner }: Row): string {
    return (can(this.me, 'assign') ? owner : undefined) ?? this.me.owner;
  }

  canSetStatus({ ruling }: Row): boolean {
    return ruling === 'deleted' || (ruling !== undefined && can(this.me, 'moderate'));
  }

  private toBatchItem(code: string, row: OwnedRow): BatchItem & { alias: string } {
    const { settings, domain, created_at, used_clicks, has_password, password } = row;
    return {
      ...{ ...settings, domain, created_at, used_clicks, has_password, password },
      // Only an admin can flag a link, and it must not redirect without its warning page.
      ...(row.ruling === 'flagged' && !can(this.me, 'moderate') && { disabled: true }),
      alias: code,
      // No other style changes how a link is found.
      code_style: row.code_style === 'spoken' ? row.code_style : undefined,
      owner: can(this.me, 'assign') ? row.owner : undefined,
      imported_clicks: row.clicks,
    };
  }

  private async setStatus(link: Link, row: Row): Promise<Link> {
    if (!this.canSetStatus(row) || link.status === row.ruling) return link;
    if (row.ruling === 'blocked' || row.ruling === 'flagged') return this.moderate(link, row.ruling);
    // The block comes first, so that an import which stops in between leaves nothing that the owner can bring back.
    const blocks = row.alsoBlocked && can(this.me, 'moderate');
    const latest = blocks ? await this.moderate(link, 'blocked') : link;
    await this.client.deleteLink(link.id);
    return toDeleted(latest);
  }

  private moderate({ id }: Link, state: 'blocked' | 'flagged'): Promise<Link> {
    return this.client.moderateLink(id, { state, reason: 'As imported.' }).catch(throwAsRowError);
  }
}

/** An error from the API fails only its row, unless it is about the key. */
function throwAsRowError(error: unknown): never {
  throw error instanceof ApiResponseError && error.status !== 401 ? new RowError(error.message) : error;
}
