import type { JobResult, Link, LinkChange } from '../../../../lambdas/api/types.js';
import { hasEnded, isLiveStatus, isUsedUp } from '../../../../lambdas/contract/link-status.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import { nameFields } from '../../sdk/field-words.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { quote } from '../../sdk/text.js';
import { describeUnusedUrl } from '../../sdk/unused-url.js';
import { RowError } from '../errors.js';
import type { ImportOptions } from '../options.js';
import { ask } from '../questions.js';
import { joinRemarks, type Advice, type Remark } from '../remarks.js';
import type { Row } from '../values/row.js';
import { parseStatus } from '../values/status.js';
import { listEdits, subtract, type OwnedRow } from './edits.js';
import type { LinkWriter } from './link-writer.js';

const UPDATE = ask(
  'Some links are here already, and differ from their rows.',
  [['Change them to match', { update: true }]],
  '--update changes it.',
);
const REOPEN = ask(
  'Some rows would make a disabled or expired link work again.',
  [['Reopen those links', { reopen: true }]],
  '--reopen allows that.',
);

/** Warns about a link that was just given `has_password` without a password. */
export function describeLock(name: string, row: Row): Remark | undefined {
  if (!row.has_password || row.password !== undefined) return undefined;
  return {
    message: `${name} is locked: it had a password, which cannot be carried over. Nobody gets through until you set one.`,
    hint: `Run "shortlink edit --password-file - ${name.startsWith('-') ? '-- ' : ''}${name}".`,
  };
}

const wantsLive = ({ settings, used_clicks, moderation, deleted }: Row): boolean =>
  !settings.disabled && !deleted && moderation !== 'blocked' && !hasEnded({ ...settings, used_clicks });

/** What the row asks to change, and the link does not have yet. Only an admin can make a `ruling`. */
async function plan(writer: LinkWriter, link: Link, exported: Link | undefined, row: OwnedRow, options: ImportOptions) {
  const base = exported ?? link;
  const { edits, notes } = listEdits(row, base, options.dateOrder);
  const ruling = [base, link].some(({ statuses }) => statuses.some((each) => each === row.moderation))
    ? undefined
    : row.moderation;
  const mayRule = can(writer.me, 'moderate');
  // The API cannot change how many clicks a link has used, so a used-up row can only turn its link off.
  const { max_clicks } = row.settings;
  const isSpent =
    !exported && isUsedUp({ max_clicks, used_clicks: row.used_clicks }) && !isUsedUp({ ...link, max_clicks });
  if (isSpent || (ruling && !mayRule)) edits.disabled = base.statuses.includes('disabled') ? undefined : true;
  // Only an edited export restores a link. The service refuses any other change to a deleted one.
  if (!exported) edits.deleted ||= undefined;
  if (row.password !== undefined && !(await writer.hasPassword(link, row))) edits.password = row.password;
  // A password that nobody knows locks the link.
  if (row.has_password && !row.password && !base.has_password && !link.has_password)
    edits.password = crypto.randomUUID();
  return { change: subtract(edits, link), ruling: mayRule ? ruling : undefined, notes };
}

/** Throws unless a link that is left as it is does what the row asks of it. */
function checkServes(link: Link, change: LinkChange, row: OwnedRow, isExported: boolean, advice?: Advice): void {
  const [name, { status }] = [describeLinkId(link.id), link];
  if (change.url) throw new RowError(`${name} already leads to ${quote(link.url)}.`, advice);
  const missing = [
    change.password && !link.has_password && 'password',
    change.max_clicks && !link.max_clicks && 'click limit',
  ]
    .filter(Boolean)
    .join(' and ');
  if (missing) throw new RowError(`${name} is here already, but without the row's ${missing}.`, advice);
  // Visitors may have used the link up since an earlier run.
  if (isLiveStatus(status) === wantsLive(row) || (status === 'expired' && isUsedUp(link))) return;
  if (!isExported || ['disabled', 'deleted', 'expires_at'].some((field) => field in change)) {
    throw new RowError(`${name} is here already, but it is ${status}.`, advice);
  }
}

export interface Reconciled extends Partial<Remark> {
  readonly action: 'unchanged' | 'updated' | 'failed';
  readonly link?: Link;
  /** The old and new values, as the service gives them. */
  readonly changes?: JobResult['changes'];
}

/**
 * Handles a row that has a link already.
 *
 * @param exported The link as the row's author saw it. Without it, the row is compared with the link as it is.
 */
export async function reconcile(
  writer: LinkWriter,
  link: Link,
  exported: Link | undefined,
  row: OwnedRow,
  options: ImportOptions,
): Promise<Reconciled> {
  const [name, { status, statuses }] = [describeLinkId(link.id), link];
  const namesOwner = !exported || (options.owner ?? (can(writer.me, 'assign') && row.cells.owner));
  if (namesOwner && row.owner !== link.owner && row.owner !== exported?.owner) {
    throw new RowError(
      `${name} belongs to ${quote(link.owner)}. An import never changes whose a link is (see --owner).`,
    );
  }
  const { change, ruling, notes } = await plan(writer, link, exported, row, options);
  const kept = notes.map((note) => ({ message: `${name} ${note}` }));
  if (status === 'blocked' && exported?.status === status && parseStatus(row.cells.status ?? '') === 'active') {
    throw new RowError(`${name} is blocked, and an import lifts no block.`);
  }

  const fields = [...Object.keys(change), ...(ruling ? ['status'] : [])].join(', ');
  if (!options.update || !fields) {
    checkServes(link, change, row, exported !== undefined, fields ? UPDATE : undefined);
    const differs = {
      message: `${name} is here already, and ${change.password ? 'may differ' : 'differs'} in ${fields}.`,
      ...UPDATE,
    };
    return { action: 'unchanged', link, ...joinRemarks([...kept, fields ? differs : undefined]) };
  }
  const { expires_at = link.expires_at, max_clicks = link.max_clicks } = change;
  const reopens =
    change.disabled === false || (statuses.includes('expired') && !hasEnded({ ...link, expires_at, max_clicks }));
  if (reopens && !exported && !options.reopen) {
    throw new RowError(`${name} is ${status}, and its row would reopen it. The file may be older than that.`, REOPEN);
  }
  if (change.external_id && row.rival) throw new RowError(`its external_id is also on ${row.rival}.`);

  const edit = { id: link.id, version: (exported ?? link).version, change };
  const {
    error,
    conflicts = [],
    changes = {},
  } = Object.keys(change).length > 0 ? await writer.edit(edit) : ({} as Partial<JobResult>);
  if (error) {
    const clash = `${name} is left as it is, because its ${nameFields(conflicts)} changed after the export too. Export it again to see that.`;
    return { action: 'failed', changes, message: conflicts.length > 0 ? clash : `${name}: ${error.message}` };
  }
  if (ruling) await writer.moderate(link, ruling);
  const changed = { ...changes, ...(ruling && { status: { from: status, to: ruling } }) };
  if (Object.keys(changed).length === 0) return { action: 'unchanged', link, ...joinRemarks(kept) };
  const unused = { message: describeUnusedUrl(change, { split: change.split ?? link.split }) };
  const latest = writer.options.dryRun ? link : (await writer.find({ code: link.code, domain: row.domain })).link;
  const lock = change.password ? describeLock(name, row) : undefined;
  return { action: 'updated', link: latest, changes: changed, ...joinRemarks([unused, lock, ...kept]) };
}
