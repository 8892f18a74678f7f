import { randomUUID } from 'node:crypto';
import { becomes } from './page.js';

/** Runs a job through the API, and gives it as it ended. */
export async function runJob(service, key, body) {
  const headers = { 'idempotency-key': randomUUID() };
  let { body: job } = await service.api('POST', '/v1/jobs', { key, body, headers });
  await becomes(async () => (job = (await service.api('GET', `/v1/jobs/${job.id}`, { key })).body).status, 'done');
  return job;
}

/**
 * Until `release` is called, the page is told that each job that `isHeld` picks is still at its first link. A real job
 * of this size is over before the page could look.
 */
export async function holdJobs(page, isHeld = (job) => !job.dry_run) {
  let isReleased = false;
  const running = { status: 'running', selecting: false, changed: 1, unchanged: 0, failed: 0, can_undo: false };
  const hold = (job) => (!isReleased && job.status && isHeld(job) ? { ...job, ...running } : job);
  await page.route(/\/v1\/jobs(\/[\w-]+)?(\?|$)/, async (route) => {
    try {
      const response = await route.fetch();
      const body = await response.json();
      await route.fulfill({ response, json: body.jobs ? { ...body, jobs: body.jobs.map(hold) } : hold(body) });
    } catch {
      // The test has ended, and the page was still asking.
    }
  });
  return { release: () => (isReleased = true) };
}
