import type { Link } from '../../../lambdas/api/types.js';
import { can } from '../../../lambdas/contract/permissions.js';
import type { LinkFilter } from '../sdk/api-client.js';
import {
  changeLinks,
  listWithOutcome,
  previewChange,
  summariseChange,
  type BulkRun,
} from '../sdk/campaign/bulk-change.js';
import type { BulkChange } from '../sdk/campaign/change.js';
import { describeLinkId } from '../sdk/link-id.js';
import { usageError } from './terminal/errors.js';
import { withProgress } from './terminal/progress.js';
import { formatTable } from './terminal/table.js';
import { pluralise } from './terminal/text.js';
import { describeKeptRedirects } from './format-link.js';
import type { LinkArgument } from './link-argument.js';
import { identifyLink, loadLinks, showRun } from './many-links.js';
import { ask } from './option-input.js';
import type { Session } from './session.js';

export interface BulkOptions {
  readonly dryRun?: true;
  readonly yes?: true;
}

interface Request extends BulkOptions {
  readonly named: readonly LinkArgument[];
  readonly filter: LinkFilter | undefined;
  readonly change: BulkChange;
}

async function confirmDelete(session: Session, links: readonly Link[]): Promise<void> {
  const owners = new Set(links.map(({ owner }) => owner));
  const what = `${pluralise(links.length, 'link')} of ${owners.size > 1 ? `${owners.size} owners` : [...owners].join()}`;
  if (!session.io.stdin.isTTY)
    throw usageError(`This would delete ${what}. Add --yes to go ahead, or --dry-run to see them.`);
  const answer = await ask(
    session,
    `Delete ${what}? They will stop working wherever they were shared or printed. [y/N] `,
  );
  if (!/^y(es)?$/i.test(answer.trim())) throw usageError('Nothing was deleted.');
}

function showChange(session: Session, run: BulkRun, { change, dryRun: isPreview }: Request): Promise<void> {
  const changed = listWithOutcome(run, 'changed');
  const rows = isPreview ? changed.map(({ id, owner, url }) => [describeLinkId(id), owner, url]) : [];
  return showRun(session, run, {
    isPreview,
    identify: identifyLink,
    json: {
      dry_run: isPreview ?? false,
      changed: changed.map(({ id }) => id),
      unchanged: listWithOutcome(run, 'unchanged').length,
      unmatched: listWithOutcome(run, 'unmatched').length,
    },
    lines: [
      ...(rows.length > 0 ? formatTable([['CODE', 'OWNER', 'URL'], ...rows]) : []),
      summariseChange(run, change, { isPreview }),
    ],
  });
}

/** Finds the links, asks before it deletes any, changes them and reports. */
export async function runBulkChange(session: Session, request: Request): Promise<void> {
  const { named, filter, change, dryRun, yes } = request;
  const client = session.connect();
  const links = await loadLinks(session, named, filter);
  if (links.length === 0) {
    const me = await client.getMe();
    const isNarrow = filter?.owner === undefined && can(me, 'edit');
    session.advise(
      isNarrow ? `No links of ${me.owner} match. For other owners' links, add --where-owner.` : 'No links match.',
    );
  }
  if (dryRun) return showChange(session, previewChange(links, change), request);

  const live = links.filter(({ status }) => status !== 'deleted');
  if (change === 'delete' && live.length > 0 && !yes) await confirmDelete(session, live);
  const run = await withProgress(session, 'Links:', links.length, (onProgress) =>
    changeLinks(client, links, change, { filter, onProgress }),
  );
  await showChange(session, run, request);
  if (typeof change === 'object' && change.disabled)
    session.advise(describeKeptRedirects(listWithOutcome(run, 'changed')));
}
