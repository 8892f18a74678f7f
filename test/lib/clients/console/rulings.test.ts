import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  confirm,
  field,
  findRow,
  focused,
  lists,
  loseNextAnswer,
  region,
  shows,
  useConsole,
} from './support/console.js';

const { service, newAuthor, admin, read } = useConsole();
const { api } = service;

const [OLD, NEW] = ['https://example.com/old', 'https://example.com/new'];
const REVIEWED = 'I have reviewed the link as it is now';

const redirect = (code, url) => api('PATCH', `/v1/links/${code}`, { body: { url } });
const moderate = (code, state) => api('PUT', `/v1/links/${code}/moderation`, { body: { state, reason: 'Checked' } });

async function openReasons(code) {
  const { reports } = (await api('GET', '/v1/reports')).body;
  return reports.find((link) => link.code === code)?.reasons.map(({ reason }) => reason) ?? [];
}

let reporters = 1;
/** Each comes from its own address, because reports are rate limited. */
async function report(link, reason) {
  const from = `127.0.0.${++reporters}`;
  expect((await api('POST', '/v1/reports', { key: null, from, body: { link, reason } })).status).toBe(202);
}

async function createReported() {
  const { code } = await service.create({ url: OLD });
  await report(code, 'Looks odd');
  return code;
}

test('Dismiss asks for no reason, leaves the link alone, and leaves an unread report open', async () => {
  const code = await createReported();
  const before = await read(code);
  const page = await admin('/reports');
  await button(findRow(page, code), 'Dismiss').click();
  await report(code, 'Unread');
  expect(await field(page, 'Reason').count()).toBe(0);
  await confirm(page, 'Dismiss');
  await shows(findRow(page, code), 'Unread');
  expect([await openReasons(code), await read(code)]).toEqual([['Unread'], before]);
});

test('a ruling from Reports on a changed link waits until the change has been reviewed', async () => {
  const code = await createReported();
  const page = await admin('/reports', { expectedErrors: [412] });
  const dialog = page.getByRole('dialog');
  await button(findRow(page, code), 'Clear').click();
  await shows(dialog, 'even if its domain is blocked later');
  await field(page, 'Reason').fill('Harmless');

  for (const url of [NEW, `${NEW}er`]) {
    await redirect(code, url);
    await report(code, `Malware at ${url}`);
    const edited = await read(code);
    await button(dialog, 'Clear').click();
    await shows(region(dialog, 'Reports'), `Malware at ${url}`);
    await shows(dialog.getByRole('alert'), 'has changed');
    await shows(dialog, `Reported when it led to ${OLD}`);
    await shows(findRow(page, code), `Malware at ${url}`);

    await field(page, 'Reason').press('Enter');
    expect(await field(page, REVIEWED).evaluate((box) => box === document.activeElement && !box.checked)).toBe(true);
    expect(await read(code)).toEqual(edited);
    await field(page, REVIEWED).check();
  }

  expect(await openReasons(code)).toHaveLength(3);
  expect(await field(page, 'Reason').inputValue()).toBe('Harmless');
  await field(page, 'Ruling').selectOption('Block');
  await confirm(page, 'Block');
  expect([await openReasons(code), (await read(code)).status]).toEqual([[], 'blocked']);
});

test("another admin's ruling is shown before it is replaced", async () => {
  const code = await createReported();
  const page = await admin('/reports', { expectedErrors: [412] });
  await button(findRow(page, code), 'Clear').click();
  await moderate(code, 'blocked');
  await field(page, 'Reason').fill('Harmless');
  await page.keyboard.press('Enter');
  await shows(page.getByRole('dialog'), 'no open reports now');
  await shows(page.getByRole('dialog'), 'Blocked');
  expect((await read(code)).status).toBe('blocked');
});

test("a ruling from a link's page needs the URL on screen, and closes no reports", async () => {
  const code = await createReported();
  const page = await admin(`/links/${code}`);
  await shows(region(page, 'Link'), OLD);
  await redirect(code, NEW);
  await button(page, 'Moderate').click();
  expect(await field(page, 'Ruling').locator('option').allTextContents()).toEqual(['Block', 'Flag', 'Clear']);
  await field(page, 'Reason').fill('Malware');
  await page.keyboard.press('Enter');
  await shows(page.getByRole('dialog'), NEW);
  await shows(region(page, 'Link'), NEW);
  expect((await read(code)).status).toBe('active');

  await field(page, REVIEWED).check();
  await confirm(page, 'Block');
  expect([await openReasons(code), (await read(code)).status]).toEqual([['Looks odd'], 'blocked']);
});

test('a change just before the ruling is sent is caught too', async () => {
  const { code } = await service.create({ url: OLD });
  const page = await admin(`/links/${code}`, { expectedErrors: [412] });
  await page.route('**/moderation', (route) => redirect(code, NEW).then(() => route.fallback()));
  await button(page, 'Moderate').click();
  await field(page, 'Reason').fill('Malware');
  await page.keyboard.press('Enter');
  await shows(page.getByRole('dialog'), NEW);
  expect((await read(code)).status).toBe('active');
});

test("the admin's own change does not refuse a ruling, and a lost answer shows its outcome", async () => {
  const { code } = await service.create();
  const page = await admin(`/links/${code}`, { expectedErrors: ['ERR_CONNECTION_RESET'] });
  await button(page, 'Disable').click();
  await button(page, 'Enable').waitFor();
  await loseNextAnswer(page, 'PUT', '**/moderation');
  await button(page, 'Moderate').click();
  await field(page, 'Reason').fill('Malware');
  await page.keyboard.press('Enter');
  await shows(page.getByRole('alert'), 'did not answer');
  expect((await read(code)).status).toBe('blocked');
  await page.keyboard.press('Enter');
  await shows(page.getByRole('dialog'), 'Blocked');
});

test('a block names the cleared links that it leaves up, and a flag does not lift it', async () => {
  const [kept, caught] = [
    await service.create({ url: 'https://www.bad.example/kept' }),
    await service.create({ url: 'https://bad.example/caught' }),
  ];
  await moderate(kept.code, 'clear');
  const page = await admin('/blocklist');
  await field(page, 'Domain').fill('bad.example');
  await button(page, 'Block domain').click();
  await shows(page.getByRole('dialog'), 'has cleared stay up');
  await confirm(page, 'Block');
  await becomes(() => page.getByRole('link', { name: kept.code }).count(), 2);
  await shows(findRow(page, 'bad.example'), '1 link to bad.example left up');
  await findRow(page, 'bad.example').getByRole('link').click();
  await shows(region(page, 'Link'), kept.url);

  await becomes(async () => (await read(caught.code)).status, 'blocked');
  await page.goto(`/app/#/links/${caught.code}`);
  await shows(region(page, 'Link'), caught.url);
  await button(page, 'Moderate').click();
  await field(page, 'Ruling').selectOption('Flag');
  await field(page, 'Reason').fill('Doubtful');
  await confirm(page, 'Flag');
  await shows(page.locator('.toaster'), `${caught.code} stays blocked`);
});

test('a blocked link that is deleted shows both states, and stays under the Blocked filter', async () => {
  const author = await newAuthor();
  const { code } = await author.create();
  await moderate(code, 'blocked');
  const page = await author.open(`/links/${code}`);
  await button(page, 'Delete').click();
  await confirm(page, 'Delete');
  await shows(region(page, 'Link'), 'it stays blocked');
  expect(await page.getByRole('link', { name: (await read(code)).url }).count()).toBe(0);

  // An empty answer, as from an index that lags, leaves the console's own filter to decide.
  await page.route('**/v1/links?*', (route) => route.fulfill({ json: { links: [], next_cursor: null } }));
  await page.goto('/app/#/?status=blocked');
  await lists(page, [code]);
  expect(await findRow(page, code).locator('.badge').allTextContents()).toEqual(['Deleted', 'Blocked']);
});

test('Reports and the dialog show every destination, and a change to any of them stops a ruling', async () => {
  const [soon, ruled, shared] = ['soon', 'ruled', 'shared'].map((path) => `https://example.com/${path}`);
  const toRules = (url) => [{ name: 'ios', if: { systems: ['ios'] }, url }];
  const split = [OLD, shared].map((url, index) => ({ name: `v${index}`, url, weight: 1 }));
  const { code } = await service.create({ url: OLD, before_url: soon, rules: toRules(ruled), split });
  await report(code, 'Only on iPhones');
  const page = await admin('/reports');
  const dialog = page.getByRole('dialog');
  const listsAll = (scope) =>
    becomes(() => scope.locator('.destinations .long-url').allInnerTexts(), [OLD, soon, ruled, shared]);
  await listsAll(findRow(page, code));
  await button(findRow(page, code), 'Clear').click();
  await listsAll(dialog);

  await page.goto(`/app/#/links/${code}`);
  await button(page, 'Moderate').click();
  await listsAll(dialog);
  await api('PATCH', `/v1/links/${code}`, { body: { rules: toRules(NEW) } });
  await field(page, 'Reason').fill('Malware');
  await page.keyboard.press('Enter');
  await shows(dialog, `New destination ${NEW}`);
  expect((await read(code)).status).toBe('active');
});

test('Reports and the dialog show every status, and Back returns to the link that was opened', async () => {
  const { code } = await service.create({ starts_at: '2099-01-01' });
  await moderate(code, 'flagged');
  await report(code, 'Still odd');
  const page = await admin('/reports');
  const badges = (scope) => scope.locator('.badges .badge').allTextContents();
  await becomes(() => badges(findRow(page, code)), ['Scheduled', 'Flagged']);
  await findRow(page, code).getByRole('link').press('Enter');
  await region(page, 'History').waitFor();
  await page.goBack();
  await becomes(() => focused(findRow(page, code).getByRole('link')), true);

  await button(findRow(page, code), 'Dismiss').click();
  expect(await badges(page.getByRole('dialog'))).toEqual(['Scheduled', 'Flagged']);
  await confirm(page, 'Dismiss');
  await shows(page.locator('.toaster'), `${code} is still scheduled and flagged.`);
});

test('a block of a permanent redirect says that browsers may keep it', async () => {
  const { code } = await service.create({ redirect_status: 301 });
  const page = await admin(`/links/${code}`);
  await button(page, 'Moderate').click();
  await field(page, 'Reason').fill('Malware');
  await confirm(page, 'Block');
  await shows(page.locator('.toaster'), `${code} is now blocked.`);
  await shows(page.locator('.toaster'), 'may keep it for up to a day');
});
