import { handOver, type HandoverResult } from '../sdk/handover.js';
import { describeLinksDown, loadHoldings, type Holdings } from '../sdk/holdings.js';
import type { Owners } from '../sdk/owners.js';
import { usageError } from './terminal/errors.js';
import { withProgress } from './terminal/progress.js';
import { pluralise, quote } from './terminal/text.js';
import { identifyLink, showRun } from './many-links.js';
import { checkNewOwner, checkSpelling } from './owner-input.js';
import type { Session } from './session.js';

export interface HandoverOptions {
  readonly newOwner?: true;
  readonly evenIfShared?: true;
  readonly dryRun?: true;
  readonly keepWebhooks?: true;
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

function showResult(session: Session, { from, to, revoke }: Request, result: HandoverResult): Promise<void> {
  const { moved, unfinished } = result;
  const failed = result.failed.map(({ id, error }) => ({ item: { id }, error }));
  const error = typeof unfinished === 'string' ? new Error(`New links of ${from} keep appearing.`) : unfinished;
  const json = { ...(revoke && { id: revoke, revoked: true }), from, to, moved };
  const lines = [...(revoke ? [`Revoked ${revoke}.`] : []), `Moved ${pluralise(moved, 'link')} from ${from} to ${to}.`];
  return showRun(session, { failed, error }, { json, lines, identify: identifyLink, failure: 'Not moved' });
}

/** Checks both owners, says what there is to move, and moves it. */
export async function runHandover(session: Session, owners: Owners, request: Request): Promise<void> {
  const { from, to, revoke, keepWebhooks, newOwner = false } = request;
  if ([from, to].some((name) => ['', '*'].includes(name))) throw usageError('Name one owner on each side.');
  if (from === to) throw usageError(`${quote(from)} has these links already. Name another owner.`);
  const warning = checkNewOwner(owners, to, newOwner);
  const client = session.connect();
  const holdings = await loadHoldings(client, from);
  checkOldOwner(owners, request, holdings);

  const count = `${from} has ${pluralise(holdings.links, 'link')}${describeLinksDown(holdings)}.`;
  const lines = [count, ...describeWebhooks(request, holdings), ...(warning ? [warning] : [])];
  if (request.dryRun) return session.show({ from, to, ...holdings }, [...lines, 'Nothing was changed.']);
  session.advise(...lines);
  if (revoke) session.advise('This takes at least 12 s, until the key can make no more links.');

  const result = await withProgress(session, 'Moving', holdings.links || undefined, (advance) => {
    let shown = 0;
    const onProgress = ({ done }: { done: number }) => {
      advance(done - shown);
      shown = done;
    };
    return handOver(client, { from, to, revoke, keepWebhooks, onProgress });
  });
  await showResult(session, request, result);
}
