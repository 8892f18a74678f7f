import { expect, test } from '@jest/globals';
import { BROWSER } from '../../../support/client.js';
import {
  becomes,
  button,
  confirm,
  field,
  fill,
  group,
  region,
  shows,
  useConsole,
  WITH_DOMAINS,
} from './support/console.js';

const { service, openLink } = useConsole(WITH_DOMAINS);

const CHECK = 'Where would this visitor go?';
const IPHONE = 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Mobile/15E148 Safari/604.1';

const rules = [
  { name: 'iphones', if: { systems: ['ios'], devices: ['mobile'] }, url: 'mailto:ios@example.com' },
  { name: 'germany', if: { countries: ['DE'] }, url: 'example.com/germany#top' },
  { name: 'german', if: { languages: ['de'] }, url: 'example.com/german' },
  { name: 'related', if: { languages: ['zh-TW', 'no', 'tl-PH'] }, url: 'example.com/related' },
  { name: 'poster', if: { query: { from: 'café poster' } }, url: 'example.com/poster?a=1' },
];

async function check(scope, visitor, ...texts) {
  await fill(region(scope, CHECK), visitor);
  for (const text of texts) await shows(region(scope, CHECK).getByRole('status'), text);
}

const shownUrl = (scope) => region(scope, CHECK).getByRole('status').locator('bdi.strong').innerText();

test('the check on a link’s page gives the URL that the service gives', async () => {
  const { page, code } = await openLink({ rules, forward_query: true });
  await check(page, {}, '“iphones”');
  await check(page, { System: 'windows' }, 'No rule matches');
  await check(page, { System: 'ios' }, '“iphones”');

  const blank = { Country: '', Language: '', System: 'windows', Device: 'desktop', Query: '' };
  for (const [typed, headers, query, verdict] of [
    [{}, {}, '', 'No rule matches'],
    [{ System: 'ios', Device: 'mobile', Country: 'de' }, { 'user-agent': IPHONE }, '', '“iphones”'],
    [{ Country: 'de', Query: '?x=1' }, { 'cloudfront-viewer-country': 'DE' }, '?x=1', '“germany”'],
    [{ Country: 'AUSTRIA', Language: 'de-AT' }, { 'accept-language': 'de-AT' }, '', '“german”'],
    [{ Language: 'de;q=0.5, en' }, { 'accept-language': 'de;q=0.5, en' }, '', 'No rule matches'],
    [{ Language: 'zh-Hant-TW' }, { 'accept-language': 'zh-Hant-TW' }, '', '“related”'],
    [{ Language: 'zh-CN' }, { 'accept-language': 'zh-CN' }, '', 'No rule matches'],
    [{ Language: 'nb-NO' }, { 'accept-language': 'nb-NO' }, '', '“related”'],
    [{ Language: 'fil-PH' }, { 'accept-language': 'fil-PH' }, '', '“related”'],
    [{ Query: 'from=café poster' }, {}, '?from=caf%C3%A9%20poster', '“poster”'],
  ]) {
    await check(page, { ...blank, ...typed }, verdict);
    const response = await service.visit(`/${code}${query}`, { headers: { 'user-agent': BROWSER, ...headers } });
    await becomes(() => shownUrl(page), response.headers.location);
  }
  await check(page, { Country: 'Atlantis' }, '“Atlantis” is not a country.');
});

test('the check in the editor follows the draft, and saves nothing', async () => {
  const { page, code, patches } = await openLink({ rules });
  const dialog = page.getByRole('dialog');
  await button(page, 'Edit').click();
  await check(dialog, { Country: 'fr', System: 'windows' }, 'No rule matches');
  await fill(group(page, 'Rule 2'), { Countries: 'france', URL: 'nowhere' });
  await check(dialog, {}, 'Rule 2 (“germany”): The URL is not a web address.');
  await fill(group(page, 'Rule 2'), { URL: ' Example.com/x y' });
  await field(dialog, 'Country').press('Enter');
  await check(dialog, {}, 'Rule 2 (“germany”) matches');
  const promised = await shownUrl(dialog);
  expect(patches).toEqual([]);

  await field(dialog, 'Time').pressSequentially('12');
  await confirm(page, 'Save');
  const { headers } = await service.visit(`/${code}`, { headers: { 'cloudfront-viewer-country': 'FR' } });
  expect(headers.location).toBe(promised);
});

test('the check follows the schedule, and puts the password before the split', async () => {
  const { page } = await openLink({
    starts_at: '2098-01-01',
    expires_at: '2098-12-31',
    before_url: 'example.com/soon',
    password: 'sesame',
    forward_query: true,
    rules: [{ name: 'june', if: { from: '2098-06-01', until: '2098-06-30' }, url: 'example.com/june' }],
    split: [3, 1].map((weight) => ({ name: `w${weight}`, url: `example.com/${weight}`, weight })),
  });
  await check(page, { Query: 'a=b' }, 'has not started', 'https://example.com/soon?a=b');
  expect(await region(page, CHECK).innerText()).not.toContain('password');
  await check(page, { Time: '2098-01-01T00:00' }, 'enters the password', 'w3 75%', 'https://example.com/1?a=b');
  await check(page, { Time: '2098-06-30T23:59' }, '“june”');
  await check(page, { Time: '2099-01-01T00:00' }, 'it is gone');

  const dialog = page.getByRole('dialog');
  await button(page, 'Edit').click();
  await fill(dialog, { 'URL before the start': '', 'URL after expiry': 'tel:911' });
  await check(dialog, {}, 'The visitor is told so.');
  await check(dialog, { Time: '2098-12-31T23:59' }, 'The split');
  await check(dialog, { Time: '2099-01-01T00:00' }, 'has expired', 'tel:911');
  await confirm(page, 'Cancel');
  await button(page, 'Disable').click();
  await check(page, {}, 'The link is disabled and expired.');
});
