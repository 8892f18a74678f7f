import { randomUUID } from 'node:crypto';
import type { Job } from '../../../lambdas/api/types.js';
import { isUnfinished } from '../../../lambdas/contract/jobs.js';
import type { Run } from './run.js';
import type { TestLink } from './test-link.js';

/** Fails if the jobs function does not get its messages, or may not change a link. */
export async function checkJob(link: TestLink, run: Run): Promise<string> {
  await link.create();
  const replaced = `${link.url}/replaced`;
  const change = { replace: { from: link.url, to: replaced } };
  const job = await run.client.startJob({ action: 'edit', links: [link.id], change, name: 'Smoke test' }, randomUUID());
  await expectChange(run, job, link, replaced);
  await expectChange(run, await run.client.undoJob(job.id, {}, randomUUID()), link, link.url);
  return `the job ${job.id} replaces a destination, and its undo puts it back`;
}

async function expectChange(run: Run, started: Job, link: TestLink, url: string): Promise<void> {
  const { status, changed, error } = await awaitEnd(run, started);
  if (status !== 'done' || changed !== 1) {
    throw new Error(
      `The job ${started.id} is ${status}, and changed ${changed} of 1 links. ${error?.message ?? ''}`.trim(),
    );
  }
  const stored = await run.client.findLink(link.id);
  if (stored?.url !== url) throw new Error(`After the job ${started.id}, ${link.name} does not lead to ${url}.`);
}

async function awaitEnd(run: Run, started: Job): Promise<Job> {
  let job = started;
  try {
    await run.until(run.limits.job, async () => {
      job = await run.client.getJob(job.id);
      return isUnfinished(job.status) ? `the job ${job.id} is still ${job.status}` : undefined;
    });
    return job;
  } catch (error) {
    // An owner may have only a few unfinished jobs, so none is left behind.
    await run.client.cancelJob(job.id).catch(() => undefined);
    throw error;
  }
}
