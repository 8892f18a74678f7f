import { beforeAll, expect, test } from '@jest/globals';
import {
  becomes,
  button,
  field,
  fill,
  PHONE,
  region,
  shows,
  sidewaysOverflow,
  useConsole,
  WITH_DOMAINS,
} from './support/console.js';

const { service, newAuthor, admin } = useConsole(WITH_DOMAINS);

const MARKUP = `"'><img src=x onerror=alert(1)>&amp;`;
const padded = (length) => MARKUP.padEnd(length, 'W');
const PARAMETER = padded(100).replaceAll('=', ':');
const code = 'W'.repeat(64);
let owner;

beforeAll(async () => {
  const author = await newAuthor({ owner: padded(100), name: padded(100) });
  owner = author.owner;
  await author.create({
    alias: code,
    url: `https://example.com/${padded(5000)}`,
    tags: [padded(50), '__proto__'],
    external_id: padded(255),
    password: padded(200),
    max_clicks: 1_000_000_000,
    before_url: `https://example.com/before/${padded(300)}`,
    expired_url: `mailto:${padded(300)}`,
    rules: [{ name: padded(40), if: { query: { [PARAMETER]: padded(100) } }, url: `mailto:rule${padded(300)}` }],
    split: ['a', 'b'].map((name) => ({ name: name + padded(39), url: `tel:${name}${padded(300)}`, weight: 1 })),
  });
  await service.api('PATCH', `/v1/links/${code}`, { key: author.key, body: { title: `${padded(290)}\u202eabc` } });
  await service.api('PUT', `/v1/links/${code}/moderation`, { body: { state: 'flagged', reason: padded(1000) } });
  await service.api('POST', '/v1/reports', { key: null, body: { link: code, reason: padded(1000) } });
  await service.api('PATCH', `/v1/links/${code}`, { body: { url: `https://example.com/moved/${padded(5000)}` } });
  const cleared = await service.create({
    alias: 'Ж'.repeat(64),
    domain: 'a.localhost',
    url: `https://${'w'.repeat(60)}.example/`,
  });
  await service.api('PUT', `/v1/links/${cleared.id}/moderation`, { body: { state: 'clear', reason: 'Ours' } });
  await service.api('PUT', `/v1/blocklist/${'w'.repeat(60)}.example`, { body: { reason: padded(100) } });
});

const screens = [
  ['a phone', PHONE],
  ['a desktop', {}],
];

const createCheck = (page) =>
  async function check(scope = page.getByRole('main'), text = MARKUP) {
    await shows(scope, text);
    expect(await page.locator('img[src=x]').count()).toBe(0);
    expect([page.url(), await sidewaysOverflow(page)]).toEqual([page.url(), 0]);
  };

test.each(screens)('on %s, markup and text at its longest stay text and fit every screen', async (_name, settings) => {
  const page = await admin('/', settings);
  const check = createCheck(page);

  await page.getByText('More options').click();
  await check(undefined, 'Alias');
  for (const section of ['Keys', 'Blocklist', 'Reports', 'Everyone']) {
    await page.getByRole('navigation').getByText(section).click();
    await page.getByRole('navigation').locator('[aria-current]', { hasText: section }).waitFor();
    await check();
    if (section !== 'Reports') continue;
    await button(page, 'Dismiss').click();
    await check(page.getByRole('dialog'));
    await page.keyboard.press('Escape');
  }
  await page.getByRole('link', { name: owner }).click();
  await page.locator('a.short-url', { hasText: code }).click();
  await check(region(page, 'Link'));
  await check(region(page, 'History'));
  await check(region(page, 'Routing'));
  const outcome = region(page, 'Routing').getByRole('status');
  await fill(page, { Query: new URLSearchParams({ [PARAMETER]: padded(100) }).toString() });
  await check(outcome, `Rule 1 (“${padded(40)}”) matches`);
  await fill(page, { Country: padded(200) });
  await check(outcome, padded(200));

  for (const [opener, text] of [
    ['QR code', 'Download'],
    ['Moderate', 'example.com'],
    ['Delete', code],
    ['Edit', MARKUP],
  ]) {
    await page.keyboard.press('Escape');
    await button(page, opener).click();
    await check(page.getByRole('dialog'), text);
  }
  expect(await field(page, 'Owner').inputValue()).toBe(owner);
  await button(page, 'Add condition countries').click();
  await field(page.getByRole('dialog'), 'Countries').fill(padded(300));
  await button(page, 'Save').click();
  await check(page.locator('.fault:not(:empty)'), 'is not a country');
});

test.each(screens)('on %s, the same holds for stats and webhooks', async (name, settings) => {
  const author = await newAuthor({ owner: `${padded(90)}${name}` });
  const tag = padded(50);
  const split = ['a', 'b'].map((letter) => ({ name: padded(39) + letter, url: 'https://example.com/', weight: 1 }));
  const { id } = await author.create({ alias: name.slice(2).padEnd(64, 'M'), title: padded(300), tags: [tag], split });
  await service.visit(`/${id}`, { headers: { referer: `https://${'w'.repeat(60)}.example/${MARKUP}` } });
  await becomes(() => service.totalClicks(id), 1);
  const page = await admin(`/overview?${new URLSearchParams({ owner: author.owner, tag })}`, settings);
  const check = createCheck(page);
  await check(region(page, 'Top links'));
  await check(region(page, 'Variants'));
  await check(region(page, 'Referrers'), 'w'.repeat(50));
  await fill(page, { Tag: padded(49) });
  await check(region(page, 'Clicks'));

  // The service words its own errors, so only a stand-in can put markup in them.
  const at = new Date().toISOString();
  const error = padded(500);
  const url = `https://example.com/${padded(1980)}`;
  const webhook = {
    id: 'w',
    owner: author.owner,
    url,
    tag,
    events: ['link.clicked'],
    status: 'paused',
    created_at: at,
  };
  const delivery = { message_id: padded(40), event: 'link.clicked', at, attempt: 1, error, duration_ms: 5 };
  for (const [path, json] of [
    ['?*', { webhooks: [{ ...webhook, last_error: error }], next_cursor: null }],
    ['/w/test', delivery],
    ['/w/deliveries', { deliveries: [delivery] }],
  ]) {
    await page.route(`**/v1/webhooks${path}`, (route) => route.fulfill({ json }));
  }
  await page.getByRole('link', { name: 'Webhooks' }).click();
  await button(page, 'Show all').click();
  for (const text of [url, `Tag: ${tag}`, author.owner, `Last error: ${error}`]) await check(undefined, text);
  await button(page, 'Send a test').click();
  await check(undefined, `The test failed: ${error}`);
  await button(page, 'Log').click();
  await check(region(page, 'Log of attempts'), error);
  await button(page, 'Remove').click();
  await button(page.getByRole('dialog'), 'Show all').click();
  await check(page.getByRole('dialog'), url);
});

test('a phone can shorten a link, with controls large enough to tap', async () => {
  const page = await (await newAuthor()).open('/', PHONE);
  await field(page, 'Long URL').fill('example.com');
  await button(page, 'Shorten').tap();
  await page.getByRole('listitem').waitFor();
  expect(await sidewaysOverflow(page)).toBe(0);
  const sizes = await page
    .getByRole('button')
    .evaluateAll((buttons) => buttons.map(({ offsetWidth, offsetHeight }) => Math.min(offsetWidth, offsetHeight)));
  expect(sizes.length).toBeGreaterThan(5);
  expect(Math.min(...sizes)).toBeGreaterThanOrEqual(44);
});
