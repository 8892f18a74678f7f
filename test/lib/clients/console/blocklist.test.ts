import { expect, test } from '@jest/globals';
import { expectAccessible } from './support/axe.js';
import {
  becomes,
  button,
  confirm,
  field,
  fill,
  findRow,
  focused,
  heading,
  shows,
  unique,
  useConsole,
} from './support/console.js';

const { service, newAuthor, admin } = useConsole();
const block = (domain, reason) => service.api('PUT', `/v1/blocklist/${domain}`, { body: { reason } });
const listed = async () => (await service.api('GET', '/v1/blocklist')).body.domains;
const newDomain = () => `${unique('evil')}.example`;
const toaster = (page) => page.locator('.toaster');

async function ask(page, values) {
  await fill(page, values);
  await button(page, 'Block domain').click();
  return page.getByRole('dialog');
}

test('a mistyped scheme is not taken for the domain, nor a range for one address', async () => {
  const page = await admin('/blocklist');
  for (const typed of ['https:/evil.example/x', 'https//evil.example', 'hxxps://evil[.]example/x']) {
    const dialog = await ask(page, { Domain: typed });
    expect(await dialog.getByRole('heading').innerText()).toBe('Block evil.example?');
    await confirm(page, 'Cancel');
  }
  const fault = page.locator('.field', { has: field(page, 'Domain') }).getByRole('alert');
  await ask(page, { Domain: 'https:' });
  await shows(fault, 'is not a domain');
  await ask(page, { Domain: '203.0.113.0/24' });
  await shows(fault, 'range');
  await becomes(() => focused(field(page, 'Domain')), true);
  expect(await page.getByRole('dialog').count()).toBe(0);
});

test('the parent of www. is offered', async () => {
  const domain = newDomain();
  const page = await admin('/blocklist');
  await ask(page, { Domain: `https://www.${domain}/login` });
  await field(page, `Block all of ${domain} instead`).check();
  await heading(page, `Block ${domain}?`).waitFor();
  await expectAccessible(page);
  await confirm(page, 'Block');
  expect((await listed()).map((entry) => entry.domain).filter((name) => name.endsWith(domain))).toEqual([domain]);
});

test('a domain that is added again keeps its reason, and is not said to be newly blocked', async () => {
  const domain = newDomain();
  const page = await admin('/blocklist');
  const { body: entry } = await block(domain, 'Phishing');
  await shows(await ask(page, { Domain: domain }), 'already on the list');
  await confirm(page, 'Block');
  await shows(toaster(page), 'was already blocked');
  expect(await listed()).toContainEqual(entry);

  await shows(await ask(page, { Domain: domain, Reason: 'Malware' }), 'replaces “Phishing”');
  await confirm(page, 'Block');
  await shows(findRow(page, domain), 'Malware');
});

test('unblocking says what stays blocked, also if that was listed after the page loaded', async () => {
  const domain = newDomain();
  await block(`shop.${domain}`);
  const page = await admin('/blocklist');
  await findRow(page, domain).waitFor();
  await block(domain);
  await button(page, `Unblock shop.${domain}`).click();
  const stays = `Links to shop.${domain} stay blocked, because ${domain} is listed`;
  await shows(page.getByRole('dialog'), stays);
  expect(await page.getByRole('dialog').innerText()).not.toContain('allowed again');
  await expectAccessible(page);
  await confirm(page, 'Unblock');
  await shows(toaster(page), stays);

  await block(`mail.${domain}`);
  await button(page, `Unblock ${domain}`).click();
  await shows(page.getByRole('dialog'), `Links to mail.${domain} stay blocked`);
});

test('a pasted URL finds the entry that covers it', async () => {
  const domain = newDomain();
  await block(domain);
  await block(newDomain());
  const page = await admin('/blocklist');
  await field(page, 'Search').fill(`https://shop.${domain}/login`);
  await shows(page.locator('.rows'), domain);
  expect(await page.locator('.rows li').count()).toBe(1);
  await expectAccessible(page);
});

test('a reason that is too long is explained beside its field', async () => {
  const page = await admin('/blocklist', { expectedErrors: [400] });
  await ask(page, { Domain: newDomain(), Reason: 'x'.repeat(101) });
  await confirm(page, 'Block');
  await shows(page.locator('.field', { hasText: 'Reason' }).getByRole('alert'), 'over 100');
  await becomes(() => focused(field(page, 'Reason')), true);
  expect(await page.getByRole('dialog').count()).toBe(0);
});

test('an entry names who added it as the history would', async () => {
  const { open, owner } = await newAuthor({ role: 'admin', name: 'Kim’s laptop' });
  const domain = newDomain();
  const page = await open('/blocklist');
  await ask(page, { Domain: domain });
  await confirm(page, 'Block');
  await shows(findRow(page, domain), `by Kim’s laptop (${owner})`);
});
