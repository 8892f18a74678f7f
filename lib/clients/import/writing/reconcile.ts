import type { Link } from '../../../../lambdas/api/types.js';
import { hasEnded, isLiveStatus, isUsedUp } from '../../../../lambdas/contract/link-status.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { quote } from '../../sdk/text.js';
import { describeUnusedUrl } from '../../sdk/unused-url.js';
import { RowError } from '../errors.js';
import type { Advice, Remark } from '../remarks.js';
import type { Row, RowSettings } from '../values/row.js';
import type { LinkWriter, OwnedRow } from './link-writer.js';
import { describeKept, describeLock, diffPassword, listMissingProtection, toSafeSettings } from './protection.js';

export interface Reconciled {
  readonly action: 'unchanged' | 'updated';
  readonly link: Link;
  readonly notes: readonly (Partial<Remark> | undefined)[];
}

const UPDATE_ADVICE: Advice = {
  hint: '--update changes it.',
  question: {
    text: 'Some links are here already, and differ from their rows.',
    choices: [{ label: 'Change them to match', answer: { update: true } }],
  },
};

/** JSON in which the order of an object's keys does not show. */
const toSortedJson = (value: unknown): string =>
  JSON.stringify(value, (_, part: unknown) =>
    typeof part === 'object' && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).sort(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );

/** The settings that the row states and the link does not have. */
export function diffSettings(link: Link, settings: RowSettings): Partial<RowSettings> {
  const current: Record<string, unknown> = { ...link, disabled: link.statuses.includes('disabled') };
  const isSame = (field: string, value: unknown): boolean =>
    field === 'tags'
      ? toSortedJson(settings.tags?.toSorted()) === toSortedJson(link.tags.toSorted())
      : toSortedJson(value) === toSortedJson(current[field]);
  return Object.fromEntries(
    Object.entries<unknown>(settings).filter(([field, value]) => value !== undefined && !isSame(field, value)),
  );
}

const wantsLive = ({ settings, used_clicks }: Row): boolean =>
  !settings.disabled && !hasEnded({ ...settings, used_clicks });

/** Handles a row whose code already has a link. Throws a RowError unless that link does what the row asks. */
export async function reconcile(
  writer: LinkWriter,
  { link, hasRowPassword }: { link: Link; hasRowPassword?: boolean },
  row: OwnedRow,
  update = false,
): Promise<Reconciled> {
  const [name, { status }] = [describeLinkId(link.id), link];
  if (link.owner !== row.owner) {
    throw new RowError(
      `${name} belongs to ${quote(link.owner)}. An import never changes whose a link is (see --owner).`,
    );
  }
  const sameUrl = link.url === row.settings.url;
  const missing = listMissingProtection(link, row).join(' and ');
  const lacking = `${name} is here already, but without the row's ${missing}.`;
  const frozen = status === 'deleted' || status === 'blocked';
  if (sameUrl && (frozen ? !wantsLive(row) : row.ruling && !writer.canSetStatus(row))) {
    if (missing) throw new RowError(lacking);
    return { action: 'unchanged', link, notes: [] };
  }
  if (frozen) throw new RowError(`${name} is ${status} here, and an import does not bring it back.`);

  const changes = { ...diffSettings(link, toSafeSettings(link, row)), ...diffPassword(link, row, hasRowPassword) };
  const fields = [...Object.keys(changes), ...(writer.canSetStatus(row) && row.ruling !== status ? ['status'] : [])];
  const kept = { message: describeKept(link, row) };
  if (update && fields.length > 0) {
    const lock = changes.password ? describeLock(name, row) : undefined;
    const unused = { message: describeUnusedUrl(changes, { split: changes.split ?? link.split }) };
    const notes = [{ message: `${name}: ${fields.join(', ')}.` }, unused, lock, kept];
    return { action: 'updated', link: await writer.update(link, changes, row), notes };
  }

  const advice = fields.length > 0 ? UPDATE_ADVICE : undefined;
  if (!sameUrl) throw new RowError(`${name} already leads to ${quote(link.url)}.`, advice);
  if (missing) throw new RowError(lacking, advice);
  // Visitors may have used the link up since an earlier run.
  if (isLiveStatus(status) !== wantsLive(row) && !(status === 'expired' && isUsedUp(link))) {
    throw new RowError(`${name} is here already, but it is ${status}.`, advice);
  }
  const verb = changes.password ? 'may differ' : 'differs';
  return {
    action: 'unchanged',
    link,
    notes: [kept, advice && { message: `${name} is here already, and ${verb} in ${fields.join(', ')}.`, ...advice }],
  };
}
