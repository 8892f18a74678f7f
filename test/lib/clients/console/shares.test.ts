import { expect, test } from '@jest/globals';
import { createWebhook, useReceivers } from '../../../support/receiver.js';
import { expectAccessible } from './support/axe.js';
import {
  becomes,
  button,
  clipboard,
  confirm,
  field,
  fill,
  findRow,
  heading,
  PHONE,
  region,
  shows,
  sidewaysOverflow,
  toasts,
  useSharedConsole,
} from './support/console.js';
import { downloadCsv, totals } from './support/stats.js';

const { service, newAuthor, newPage, admin } = useSharedConsole();
const startReceiver = useReceivers();

async function createClicked(author, fields, clicks) {
  const link = await author.create(fields);
  for (let done = 0; done < clicks; done++) await service.visit(`/${link.code}`);
  await becomes(async () => (await service.api('GET', '/v1/clicks', author)).body.clicks.length, clicks);
  return link;
}

async function copyUrl(page) {
  await button(page, 'Create URL').click();
  await button(page.getByRole('dialog'), 'Copy').click();
  await confirm(page, 'Done');
  return clipboard(page);
}

test("a tag's report is shared, read without a key, and ended", async () => {
  const author = await newAuthor();
  const title = `<img src=x> ${'long'.repeat(40)}`;
  await createClicked(author, { url: 'https://secret.example/', external_id: 'secret', title, tags: ['spring'] }, 5);
  const page = await author.open('/overview?tag=spring');
  await button(page, 'Share').click();
  await fill(page.getByRole('dialog'), { Name: 'Acme', Expires: 'In 30 days' });
  const url = await copyUrl(page);

  const reader = await newPage({ ...PHONE, expectedErrors: [401] });
  const asked = new Set();
  reader.on('request', (request) => asked.add(new URL(request.url()).pathname));
  await reader.goto(`${url}?country=DE`);
  await shows(region(reader, 'Top links'), title);
  expect([await reader.title(), (await totals(reader))[0]]).toEqual(['spring · Shortlink', '5']);
  const file = await downloadCsv(reader);
  expect(file.text).toContain(title);
  expect((await reader.content()) + file.text).not.toContain('secret');
  expect([...asked].filter((path) => path.startsWith('/v1/'))).toEqual(['/v1/shared-report']);
  expect([await reader.getByRole('link').count(), await sidewaysOverflow(reader)]).toEqual([0, 0]);
  await expectAccessible(reader);

  await button(page, 'Share').click();
  await shows(page.getByRole('dialog'), 'already has 1 share');
  await page.getByRole('link', { name: 'See or end shared reports' }).click();
  await shows(findRow(page, 'Acme'), 'Expires');
  await button(findRow(page, 'Acme'), 'End').click();
  await confirm(page, 'End share');
  await heading(page, 'No report is shared').waitFor();
  await button(reader, 'Refresh the stats').click();
  await shows(reader.getByRole('main'), 'no longer shared');
  expect(await reader.content()).not.toContain('spring');
});

test("a link's URL opens with a full stop after it, and leaves whoever is signed in as they were", async () => {
  const author = await newAuthor();
  const link = await author.create({ title: 'Poster' });
  const page = await author.open(`/links/${link.id}`, { expectedErrors: [401] });
  await button(page, 'Share').click();
  const url = await copyUrl(page);
  await button(page, 'Share').click();
  await field(page, 'Name').fill('Unsaved');
  await page.goto(`${url}).`);
  await button(page, 'Leave').click();
  await shows(page.getByRole('main'), `Clicks on ${link.short_url.replace('http://', '')}.`);
  await page.goto(url.slice(0, -5));
  await shows(page.getByRole('main'), 'Check that all of its address was copied');
  await page.goto('/app/#/shares');
  await findRow(page, `Link ${link.code}`).waitFor();
});

test('a shared report has conversions, and neither their names nor their revenue', async () => {
  const author = await newAuthor();
  const link = await author.create({ tags: ['spring'], track_conversions: true });
  const click = new URL((await service.visit(`/${link.code}`)).headers.location).searchParams.get('sl_click');
  const conversion = { click, id: '1', name: 'secret', value: 987_654, currency: 'EUR' };
  await service.api('POST', '/v1/conversions', { ...author, body: conversion });
  const page = await newPage();
  for (const body of [{ link: link.id }, { tag: 'spring' }]) {
    const { url, key } = (await service.api('POST', '/v1/shares', { ...author, body })).body;
    for (const format of ['json', 'csv']) {
      const { text } = await service.api('GET', `/v1/shared-report?compare=true&format=${format}`, { key });
      expect(text).toMatch(/conversions("?[:,])1/);
      expect(text).not.toMatch(/secret|\bEUR\b|9876\.?54/);
    }
    await page.goto(url);
    await shows(region(page, 'Conversions'), '1');
  }
});

test('a viewer is offered no sharing', async () => {
  const page = await (await newAuthor({ role: 'viewer' })).open('/overview');
  await button(page, 'Download CSV').waitFor();
  expect(await button(page, 'Share').count()).toBe(0);
  await page.goto('/app/#/shares');
  await heading(page, 'This page is not for viewers').waitFor();
});

test('revoking a key names its shares, and can keep them', async () => {
  const author = await newAuthor();
  await author.create({ tags: ['spring'] });
  const share = (await service.api('POST', '/v1/shares', { ...author, body: { tag: 'spring', name: 'Acme' } })).body;
  const page = await admin('/keys');
  await findRow(page, author.id).getByRole('button', { name: 'Revoke' }).click();
  await shows(page.getByRole('dialog'), 'Acme (tag spring');
  await field(page, 'Keep sharing').check();
  await confirm(page, 'Revoke');
  expect((await service.api('GET', '/v1/shared-report', { key: share.key })).status).toBe(200);
});

test("a webhook's clicks are replayed, after a wait for the rate limit", async () => {
  const [author, receiver] = [await newAuthor(), await startReceiver()];
  await createWebhook(service, { url: receiver.url, events: ['link.clicked'] }, author);
  await createClicked(author, {}, 2);
  const page = await author.open('/webhooks', { expectedErrors: [429] });
  const limited = { status: 429, json: { error: 'rate_limited', message: 'Used up.', retry_after: 1 } };
  await page.route('**/replay', (route) => route.fulfill(limited), { times: 1 });
  await button(page, 'Replay clicks').click();
  await field(page, 'From').fill(new Date(Date.now() - 86_400_000).toISOString().slice(0, 10));
  await confirm(page, 'Send again');
  await shows(toasts(page), 'Sending 2 clicks again.');
  await becomes(() => receiver.clicks().length, 4);
  expect(new Set(receiver.clicks().map(({ id }) => id)).size).toBe(2);
});
