import { isDeepStrictEqual } from 'node:util';
import type { Link } from '../../../../lambdas/api/types.js';
import { quote } from '../../../terminal/text.js';
import { RowError } from '../row-error.js';
import { hasPassed, type Row, type RowSettings } from '../values/row.js';
import type { LinkWriter, OwnedRow } from './link-writer.js';

export interface Reconciled {
  readonly action: 'unchanged' | 'updated';
  readonly link: Link;
  readonly message?: string;
}

/** The settings that the row states and the link does not have. */
export function diffSettings(link: Link, settings: RowSettings): Partial<RowSettings> {
  const current: Record<string, unknown> = { ...link, disabled: link.status === 'disabled' };
  const unordered = (value: unknown): unknown => (Array.isArray(value) ? new Set(value) : value);
  return Object.fromEntries(
    Object.entries<unknown>(settings).filter(
      ([field, value]) => value !== undefined && !isDeepStrictEqual(unordered(value), unordered(current[field])),
    ),
  );
}

const isLive = (link: Link): boolean => link.status === 'active' || link.status === 'flagged';
const wantsLive = ({ settings }: Row): boolean => !settings.disabled && !hasPassed(settings.expires_at);

/** Handles a row whose code already has a link. Throws a RowError unless that link does what the row asks. */
export async function reconcile(writer: LinkWriter, link: Link, row: OwnedRow, update: boolean): Promise<Reconciled> {
  const { code, status } = link;
  if (link.owner !== row.owner) {
    throw new RowError(
      `${code} belongs to ${quote(link.owner)}. An import never changes whose a link is (see --owner).`,
    );
  }
  const sameUrl = link.url === row.settings.url;
  const frozen = status === 'deleted' || status === 'blocked';
  if (sameUrl && (frozen ? !wantsLive(row) : row.ruling && !writer.canSetStatus(row)))
    return { action: 'unchanged', link };
  if (frozen) throw new RowError(`${code} is ${status} here, and an import does not bring it back.`);

  const changes = diffSettings(link, row.settings);
  const fields = [...Object.keys(changes), ...(writer.canSetStatus(row) && row.ruling !== status ? ['status'] : [])];
  if (update && fields.length > 0) {
    return {
      action: 'updated',
      link: await writer.update(link, changes, row),
      message: `${code}: ${fields.join(', ')}.`,
    };
  }

  const hint = fields.length > 0 ? ' --update changes it.' : '';
  if (!sameUrl) throw new RowError(`${code} already leads to ${quote(link.url)}.${hint}`);
  if (isLive(link) !== wantsLive(row)) throw new RowError(`${code} is here already, but it is ${status}.${hint}`);
  const message = hint ? `${code} is here already, and differs in ${fields.join(', ')}.${hint}` : undefined;
  return { action: 'unchanged', link, message };
}
