import { expect, test } from '@jest/globals';
import { expectAccessible } from './support/axe.js';
import { button, confirm, field, findRow, heading, lists, region, shows, useConsole } from './support/console.js';

const { service, newAuthor, admin, read } = useConsole();

test.each([
  ['Block', 'blocked'],
  ['Flag', 'flagged'],
  ['Clear', 'active'],
])('%s closes a report and leaves the link %s', async (verb, status) => {
  const author = await newAuthor();
  const { code } = await author.create();
  await service.api('POST', '/v1/reports', { key: null, body: { link: code, reason: 'Asks for my password' } });
  const page = await admin('/reports');
  await shows(findRow(page, code), 'Asks for my password');
  await button(findRow(page, code), verb).click();
  await field(page, 'Reason').fill('Looked into it');
  await confirm(page, verb);
  await heading(page, 'No open reports').waitFor();
  expect((await read(code)).status).toBe(status);

  const owners = await author.open(`/links/${code}`);
  await shows(region(owners, 'History'), 'Reason: Looked into it');
  expect(await button(owners, 'Edit').count()).toBe(status === 'blocked' ? 0 : 1);
  expect(await button(owners, 'Moderate').count()).toBe(0);
});

test("everyone's links are found, and one is handed to another owner", async () => {
  const [first, second] = [await newAuthor(), await newAuthor()];
  const { code } = await first.create();
  const other = await second.create();
  const page = await admin('/everyone');
  await shows(findRow(page, other.code), second.owner);
  await page.getByRole('link', { name: first.owner }).click();
  await lists(page, [code]);

  await button(page, `Edit ${code}`).click();
  await field(page.getByRole('dialog'), 'Owner').selectOption(second.owner);
  await confirm(page, 'Save');
  await heading(page, 'No links match').waitFor();
  expect((await read(code)).owner).toBe(second.owner);
});

test('a deleted link is erased only once its code has been typed', async () => {
  const { code } = await service.create({ title: 'Personal data' });
  await service.api('DELETE', `/v1/links/${code}`);
  const page = await admin(`/links/${code}`, { expectedErrors: [404] });
  await button(page, 'Erase').click();
  await field(page, 'The link’s code').fill('yes');
  await page.keyboard.press('Enter');
  await shows(page.getByRole('alert'), `Type ${code}`);
  expect((await read(code)).title).toBe('Personal data');
  await expectAccessible(page);

  await field(page, 'The link’s code').fill(code);
  await confirm(page, 'Erase');
  await heading(page, 'Links').waitFor();
  expect((await read(code)).error).toBe('link_not_found');
});

test('a domain is blocked from a pasted URL, and unblocked', async () => {
  const page = await admin('/blocklist');
  const blocked = async () => (await service.api('GET', '/v1/blocklist')).body.domains;
  await heading(page, 'No domains are blocked').waitFor();
  await field(page, 'Domain').fill('one.example two.example');
  await button(page, 'Block domain').click();
  await shows(page.getByRole('alert'), 'one at a time');

  await field(page, 'Domain').fill(' https://Harmful.example/login?next=/ ');
  await field(page, 'Reason').fill('Phishing');
  await button(page, 'Block domain').click();
  await confirm(page, 'Block');
  await shows(findRow(page, 'harmful.example'), 'Phishing');
  expect(await blocked()).toMatchObject([{ domain: 'harmful.example', reason: 'Phishing' }]);

  await field(page, 'Search').fill('other');
  await heading(page, 'No domains match').waitFor();
  await field(page, 'Search').fill('HARM');
  await button(page, 'Unblock harmful.example').click();
  await confirm(page, 'Unblock');
  await heading(page, 'No domains are blocked').waitFor();
  expect(await blocked()).toEqual([]);
});

test('a ruling is not credited with a status that it did not cause, and its form speaks for itself', async () => {
  const { code } = await service.create();
  await service.api('PATCH', `/v1/links/${code}`, { body: { disabled: true } });
  await service.api('POST', '/v1/reports', { key: null, from: '127.0.0.2', body: { link: code, reason: 'Odd' } });
  const page = await admin('/reports', { expectedErrors: [400] });
  await findRow(page, code).waitFor();
  await expectAccessible(page);
  await button(findRow(page, code), 'Flag').click();
  await field(page, 'Reason').fill('  ');
  await page.keyboard.press('Enter');
  await page.locator('.field', { hasText: 'Reason' }).getByRole('alert').waitFor();
  await expectAccessible(page);
  await field(page, 'Reason').fill('Looked into it');
  await confirm(page, 'Flag');
  await shows(page.locator('.toaster'), `Flagged ${code}. It is still disabled.`);
});

test('a ruling counts the reports that it closes without their text', async () => {
  const { code } = await service.create();
  for (let index = 1; index <= 53; index++) {
    const body = { link: code, reason: `Report ${index}` };
    await service.api('POST', '/v1/reports', { key: null, from: `127.0.1.${index}`, body });
  }
  const page = await admin('/reports');
  await button(findRow(page, code), 'Dismiss').click();
  await shows(page.getByRole('dialog'), 'closes 53 reports');
  await confirm(page, 'Dismiss');
  await heading(page, 'No open reports').waitFor();
});
