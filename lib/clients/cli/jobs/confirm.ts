import type { Job } from '../../../../lambdas/api/types.js';
import { jobLimits } from '../../../../lambdas/contract/jobs.js';
import { summariseJob } from '../../sdk/job-words.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { usageError } from '../terminal/errors.js';
import { formatCount, pluralise } from '../terminal/text.js';
import { ask } from '../option-input.js';
import type { Session } from '../session.js';
import { previewJob, runJob, type Start } from './follow.js';
import { formatPreview } from './format.js';
import { loadResults, showJob, toError } from './report.js';

const EXAMPLES = 3;

export interface ConfirmOptions {
  readonly dryRun?: true;
  readonly yes?: true;
}

/** A script that reads the output, or sends it elsewhere, must not hang on a question, even if a person started it. */
export const isAttended = ({ io, json }: Session): boolean =>
  !json && [io.stdin, io.stdout, io.stderr].every(({ isTTY }) => isTTY);

export async function confirm(session: Session, question: string, refusal = 'Nothing was changed.'): Promise<void> {
  if (!/^y(es)?$/i.test((await ask(session, `${question} [y/N] `)).trim())) throw usageError(refusal);
}

async function showExamples(session: Session, preview: Job): Promise<void> {
  const changed = await loadResults(session, preview, { outcome: 'changed' }, Math.min(preview.changed, EXAMPLES));
  const failed = await loadResults(session, preview, { outcome: 'failed' }, Math.min(preview.failed, EXAMPLES));
  const more = preview.changed - changed.length;
  session.advise(
    ...formatPreview(preview, changed),
    more > 0 && `and ${formatCount(more)} more`,
    summariseJob(preview),
    ...failed.map(({ id, error }) => `Would fail: ${describeLinkId(id)}: ${error?.message ?? ''}`),
    preview.conflicts > 0 && `Someone has changed ${pluralise(preview.conflicts, 'link')} since. Those changes stay.`,
    (more > 0 || preview.failed > failed.length) && `To see them all: shortlink jobs results ${preview.id}`,
  );
}

async function confirmDelete(session: Session, preview: Job): Promise<void> {
  const { owners } = preview.selection;
  const many = `${owners.length}${owners.length < jobLimits.owners ? '' : ' or more'} owners`;
  const what = `${pluralise(preview.changed, 'link')} of ${owners.length > 1 ? many : owners.join()}`;
  if (!session.io.stdin.isTTY) {
    throw usageError(`This would delete ${what}. Add --yes to go ahead, or --dry-run to see them.`);
  }
  await showExamples(session, preview);
  const question = `Delete ${what}? They will stop working wherever they were shared or printed.`;
  await confirm(session, question, 'Nothing was deleted.');
}

/** Runs a job or its dry run, and reports. It asks first before a delete, and at a terminal before it changes many links. */
export async function confirmAndRun(
  session: Session,
  action: Job['action'],
  start: Start,
  { dryRun, yes }: ConfirmOptions,
): Promise<Job> {
  const show = (job: Job, isPreview?: boolean) => showJob(session, job, isPreview).then(() => job);
  if (dryRun) return show(await previewJob(session, start));
  if (!yes && (action === 'delete' || isAttended(session))) {
    const preview = await previewJob(session, start);
    if (preview.status !== 'done') throw toError(session, preview.error);
    // A job that started now could find links that nobody was asked about.
    if (preview.changed === 0) return show(preview, false);
    if (action === 'delete') await confirmDelete(session, preview);
    else if (preview.changed > 1) {
      await showExamples(session, preview);
      await confirm(session, 'Go ahead?');
    }
  }
  return show(await runJob(session, start));
}
