import type { Link, Me } from '../../../../lambdas/api/types.js';
import type { Client } from '../../service/client.js';
import { findLink } from '../../service/links.js';
import { Refused } from '../../service/refused.js';
import { RowError } from '../row-error.js';
import type { Row, RowSettings } from '../values/row.js';
import { Batcher } from './batcher.js';

export type OwnedRow = Row & { readonly owner: string };

/** What asking for a code came to. In a dry run, a code that would be made has no link. */
export type EnsureResult =
  | { readonly state: 'made'; readonly code: string; readonly link?: Link }
  | { readonly state: 'found'; readonly code: string; readonly link: Link }
  | { readonly state: 'taken'; readonly code: string };

/** Every request that an import makes about a link. In a dry run it only reads. */
export class LinkWriter {
  readonly admin: boolean;
  private readonly batcher: Batcher;
  /** A repeated create would spend the key's allowance on links that are there already. */
  private readonly lookFirst: boolean;

  constructor(
    private readonly client: Client,
    me: Me,
    private readonly dryRun: boolean,
  ) {
    this.admin = me.role === 'admin';
    this.batcher = new Batcher(client);
    this.lookFirst = dryRun || me.creates_per_hour !== null;
  }

  find(code: string): Promise<Link | undefined> {
    return findLink(this.client, code);
  }

  async ensureLink(code: string, row: OwnedRow): Promise<EnsureResult> {
    const known = this.lookFirst ? await this.find(code) : undefined;
    if (known) return { state: 'found', code, link: known };
    if (this.dryRun) return { state: 'made', code };

    const result = await this.batcher.create({
      ...row.settings,
      // Only an admin can put up the warning page, and the link must not run without it.
      ...(row.ruling === 'flagged' && !this.admin && { disabled: true }),
      alias: code,
      owner: this.admin ? row.owner : undefined,
      created_at: row.created_at,
      imported_clicks: row.clicks,
    });
    if ('link' in result) {
      if (result.status === 200) return { state: 'found', code, link: result.link };
      return { state: 'made', code, link: await this.setStatus(result.link, row) };
    }
    if (result.error !== 'alias_conflict') throw new RowError(result.message);
    // The row's own link also conflicts, once it is disabled, expired or edited.
    const link = await this.find(code);
    return link ? { state: 'found', code, link } : { state: 'taken', code };
  }

  async update(link: Link, changes: Partial<RowSettings>, row: Row): Promise<Link> {
    if (this.dryRun) return link;
    const edited = Object.keys(changes).length > 0 ? await this.change('PATCH', `/links/${link.code}`, changes) : link;
    return this.setStatus(edited, row);
  }

  canSetStatus({ ruling }: Row): boolean {
    return ruling === 'deleted' || (ruling !== undefined && this.admin);
  }

  private async setStatus(link: Link, row: Row): Promise<Link> {
    if (!this.canSetStatus(row) || link.status === row.ruling) return link;
    if (row.ruling !== 'deleted') {
      return this.change('PUT', `/links/${link.code}/moderation`, { state: row.ruling, reason: 'As imported.' });
    }
    await this.client.send('DELETE', `/links/${link.code}`);
    return { ...link, status: 'deleted' };
  }

  private async change(method: string, path: string, body: object): Promise<Link> {
    try {
      return await this.client.json<Link>(method, path, { body });
    } catch (error) {
      throw error instanceof Refused && error.status !== 401 ? new RowError(error.message) : error;
    }
  }
}
