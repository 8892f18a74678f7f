import { test } from '@jest/globals';
import { becomes, region, useConsole } from './support/console.js';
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
