import { expect, test } from '@jest/globals';
import { expectAccessible } from './support/axe.js';
import {
  becomes,
  button,
  confirm,
  findRow,
  heading,
  PHONE,
  region,
  shows,
  sidewaysOverflow,
  toasts,
  useSharedConsole,
} from './support/console.js';
import { holdJobs, runJob } from './support/jobs.js';

const { service, newAuthor, admin, read } = useSharedConsole();
const link = (page, name) => page.getByRole('link', { name, exact: true });
const dialog = (page) => page.getByRole('dialog');

/** An author whose job has given two links a title and a tag. */
async function authorWithJob(fields) {
  const author = await newAuthor({ name: 'Ann’s script' });
  const links = [await author.create({ title: 'Old' }), await author.create({ title: 'Old' })];
  const request = { action: 'edit', links: links.map(({ id }) => id), change: { title: 'New', add_tags: ['moved'] } };
  const job = await runJob(service, author.key, { ...request, ...fields });
  return { author, links, job, request };
}

test('the list names who ran each job, and an undo from it names the fields that it left alone', async () => {
  const { author, links, job, request } = await authorWithJob();
  await runJob(service, author.key, { ...request, dry_run: true });
  await service.api('PATCH', `/v1/links/${links[0].id}`, { body: { title: 'Theirs' } });
  const page = await author.open();
  await link(page, 'Jobs').click();
  const list = region(page, 'List of jobs');
  await shows(list, `By Ann’s script (${author.owner})`);
  await shows(list, 'Changed 2 links.');
  expect(await list.getByRole('listitem').count()).toBe(1);
  await expectAccessible(page);

  await button(list, 'Undo').click();
  await shows(region(page, 'Would be put back in part'), 'Left alone, because of a later change: title.');
  await button(page, 'Put back 2 links').click();
  await region(page, 'Put back in part').waitFor();
  await link(page, 'Details').click();
  await heading(page, 'Undo of: Add the tag "moved", set the title to New').waitFor();
  await shows(region(page, 'Changed'), 'Title: New → Old');
  await shows(region(page, 'Put back in part'), 'Left alone, because of a later change: title.');
  await expectAccessible(page);
  expect(await Promise.all(links.map(({ id }) => read(id)))).toMatchObject([
    { title: 'Theirs', tags: [] },
    { title: 'Old', tags: [] },
  ]);
  await link(page, 'See the job that this undoes').click();
  await link(page, 'See the undo of this job').waitFor();
  expect(page.url()).toContain(job.id);
});

test('a job that runs can be cancelled, but a viewer only reads, and another owner sees nothing', async () => {
  const { author, links, job } = await authorWithJob();
  const changers = (page) => page.getByRole('main').getByRole('button', { name: /^(Undo|Cancel)/ });
  const viewer = await (await newAuthor({ owner: author.owner, role: 'viewer' })).open(`/links/${links[0].id}`);
  await link(viewer, `job ${job.id}`).waitFor();
  expect(await changers(viewer).count()).toBe(0);
  const held = await holdJobs(viewer);
  await link(viewer, `job ${job.id}`).click();
  await shows(region(viewer, 'Job'), '1 of 2 links');
  expect(await changers(viewer).count()).toBe(0);
  held.release();
  await shows(region(viewer, 'Job'), 'Changed 2 links.');
  expect(await changers(viewer).count()).toBe(0);

  const page = await author.open();
  const { release } = await holdJobs(page);
  await page.route(`**/v1/jobs/${job.id}/cancel`, (route) => release() && route.fallback());
  await link(page, 'Jobs').click();
  await button(page, 'Cancel job').click();
  await button(page, 'Undo').waitFor();

  const stranger = await (await newAuthor()).open(`/jobs/${job.id}`, { expectedErrors: [404] });
  await heading(stranger, 'There is no such job').waitFor();
});

test("an admin can list everyone's jobs, whose text stays text and fits a phone", async () => {
  const name = `<img src=x> ${'W'.repeat(180)}`;
  const url = `https://example.com/${'w'.repeat(3000)}`;
  await authorWithJob({ name, change: { url, title: name } });
  const page = await admin('/jobs', PHONE);
  await button(page, 'Everyone’s jobs').click();
  await link(page, name).waitFor();
  expect(await sidewaysOverflow(page)).toBe(0);
  await link(page, name).click();
  await shows(region(page, 'Changed'), `Title: Old → ${name}`);
  expect([await page.locator('img[src=x]').count(), await sidewaysOverflow(page)]).toEqual([0, 0]);
});

test('one entry of the history is undone, and a job that the reader cannot see is only named', async () => {
  const { author, links, job } = await authorWithJob();
  const { id } = links[0];
  const theirs = await runJob(service, service.adminKey, { action: 'edit', links: [id], change: { title: 'Admin’s' } });
  const page = await author.open(`/links/${id}`);
  await shows(region(page, 'History'), `in job ${theirs.id}`);
  expect(await region(page, 'History').getByRole('link').allInnerTexts()).toEqual([`job ${job.id}`]);
  expect(await findRow(page, 'Created by').getByRole('button').count()).toBe(0);

  await findRow(page, job.id).getByRole('button').click();
  await expectAccessible(page);
  await button(dialog(page), 'Undo').click();
  await shows(dialog(page), 'The change is undone in part. Left alone, because of a later change: title.');
  await confirm(page, 'Done');
  expect(await read(id)).toMatchObject({ title: 'Admin’s', tags: [] });

  await findRow(page, theirs.id).getByRole('button').click();
  await confirm(page, 'Undo');
  await shows(toasts(page), 'The change is undone.');
  await becomes(() => region(page, 'Link').locator('.title').innerText(), 'New');
});
