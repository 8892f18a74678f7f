import type { Job } from '../../../lambdas/api/types.js';
import { describeLinksDown, describeShares, loadHoldings, type Holdings } from '../sdk/holdings.js';
import { describeLinkId } from '../sdk/link-id.js';
import type { Owners } from '../sdk/owners.js';
import { usageError } from './terminal/errors.js';
import { pluralise, quote } from './terminal/text.js';
import { confirm, isAttended, type ConfirmOptions } from './jobs/confirm.js';
import { previewJob, runJob, startWhenFree, type Start } from './jobs/follow.js';
import { describeUndoing, loadFailures } from './jobs/report.js';
import { identifyLink, showRun } from './many-links.js';
import { checkNewOwner, checkSpelling } from './owner-input.js';
import type { Session } from './session.js';

export interface HandoverOptions extends ConfirmOptions {
  readonly newOwner?: true;
  readonly evenIfShared?: true;
  readonly keepWebhooks?: true;
  readonly keepShares?: true;
}

interface Request extends HandoverOptions {
  readonly from: string;
  readonly to: string;
  readonly revoke?: string;
}

function checkOldOwner(owners: Owners, { from, to, revoke, evenIfShared }: Request, { links }: Holdings): void {
  // After a typo's links have moved to the right spelling, a repeat is no mistake.
  if (links === 0) checkSpelling(owners, from, to);
  const access = links > 0 && !evenIfShared && owners.describeAccess(from, revoke);
  if (!access) return;
  throw usageError(
    `${quote(from)} is still in use by ${access}. A team's links should stay with it. ` +
      "If this access is all the leaver's, revoke it first. To move the links anyway, add --even-if-shared.",
  );
}

const describeWebhooks = ({ from, to, revoke, keepWebhooks }: Request, { webhooks }: Holdings): string[] =>
  webhooks.map(({ id, url, url_set_by }) => {
    const pause = url_set_by === revoke && !keepWebhooks ? ' Revoking the key pauses it.' : '';
    return `The webhook ${id} to ${url} stays with ${from}, and is not told of links that have moved.${pause} Remove it, or add it for ${to}.`;
  });

async function showResult(session: Session, { from, to, revoke }: Request, job: Job): Promise<void> {
  const moved = job.changed;
  const json = { ...(revoke && { id: revoke, revoked: true }), from, to, moved, job: job.id };
  const lines = [...(revoke ? [`Revoked ${revoke}.`] : []), `Moved ${pluralise(moved, 'link')} from ${from} to ${to}.`];
  await showRun(session, await loadFailures(session, job), {
    json,
    lines,
    identify: identifyLink,
    failure: 'Not moved',
  });
  session.advise(describeUndoing(job));
}

async function showPreview(session: Session, preview: Job, json: object, lines: readonly string[]): Promise<void> {
  const { failed, error: stop } = await loadFailures(session, preview);
  if (stop) throw stop;
  await session.show({ ...json, failed: failed.map(({ item: { id, error } }) => ({ id, ...error })) }, [
    ...lines,
    ...failed.map(({ item, error }) => `Would not move: ${describeLinkId(item.id)}: ${error.message}`),
    'Nothing was changed.',
  ]);
}

/** Checks both owners, says what there is to move, and moves it. */
export async function runHandover(session: Session, owners: Owners, request: Request): Promise<void> {
  const { from, to, revoke, keepWebhooks, keepShares, newOwner = false } = request;
  if ([from, to].some((name) => ['', '*'].includes(name))) throw usageError('Name one owner on each side.');
  if (from === to) throw usageError(`${quote(from)} has these links already. Name another owner.`);
  const warning = checkNewOwner(owners, to, newOwner);
  const client = session.connect();
  const holdings = await startWhenFree(session, () => loadHoldings(client, from));
  checkOldOwner(owners, request, holdings);

  const count = `${from} has ${pluralise(holdings.links, 'link')}${describeLinksDown(holdings)}.`;
  const lines = [
    count,
    ...describeWebhooks(request, holdings),
    ...describeShares(holdings),
    ...(warning ? [warning] : []),
  ];
  const filter = { owner: from, include_deleted: true } as const;
  const start: Start = (dry_run, key) =>
    client.startJob({ action: 'edit', filter, change: { owner: to }, dry_run }, key);
  if (request.dryRun) return showPreview(session, await previewJob(session, start), { from, to, ...holdings }, lines);

  session.advise(...lines);
  if (holdings.links > 1 && !request.yes && isAttended(session)) {
    await confirm(session, `${revoke ? 'Revoke the key, and move' : 'Move'} these links to ${to}?`);
  }
  if (revoke) {
    await client.revokeKey(revoke, { keepWebhooks, keepShares });
    session.advise('The key is revoked. The job first waits some seconds, until the key can make no more links.');
  }
  await showResult(session, request, await runJob(session, start));
}
