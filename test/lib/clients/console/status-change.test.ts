import { expect, test } from '@jest/globals';
import { becomes, region, shows, useConsole } from './support/console.js';
import { passTime } from './support/time.js';

const { service, newAuthor } = useConsole({ manualClock: true });

test.each([
  ["a link's page", (id) => `/links/${id}`, 'Link', ['Active']],
  ['the list', () => '/', 'List of links', []],
])('%s changes at the start and at expiry, even if its clock is ahead', async (_name, toPath, name, active) => {
  const author = await newAuthor();
  const inMinutes = (minutes) => new Date(service.clock.now() + minutes * 60_000).toISOString();
  const { id } = await author.create({ starts_at: inMinutes(2), expires_at: inMinutes(20) });
  const page = await author.open(toPath(id), { time: inMinutes(0) });
  // The page's own wait begins only once it has drawn the last answer, so time keeps moving while we look.
  const reaches = (badges) =>
    becomes(() => passTime(page, 5).then(() => region(page, name).locator('.badge').allInnerTexts()), badges);
  await reaches(['Scheduled']);

  await passTime(page, 130, 10);
  await service.advance(130);
  await reaches(active);

  await service.advance(1100);
  await passTime(page, 1100, 100);
  await reaches(['Expired']);
});

test("a link's page follows a colleague's changes, and its visitor check follows a limit that is used up", async () => {
  const author = await newAuthor();
  const { id } = await author.create({ max_clicks: 1 });
  const page = await author.open(`/links/${id}`, { time: service.clock.now() });
  const follows = (name, text) =>
    becomes(() => passTime(page, 30, 30).then(() => region(page, name).innerText()), expect.stringContaining(text));
  await shows(region(page, 'Routing'), 'The visitor goes to the destination');

  await service.api('POST', '/v1/unlock', { body: { link: id } });
  await follows('Routing', 'The link has expired or used up its clicks.');
  await service.advance(1);
  await service.api('PATCH', `/v1/links/${id}`, { body: { url: 'https://example.org/moved', disabled: true } });
  await follows('Link', 'https://example.org/moved');
  await shows(region(page, 'History'), '→ https://example.org/moved');
  expect(await region(page, 'Link').locator('.badge').allInnerTexts()).toEqual(['Disabled', 'Expired']);
  await service.api('DELETE', `/v1/links/${id}`);
  await follows('Link', 'Restore');
});
