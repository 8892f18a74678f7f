import { expect, test } from '@jest/globals';
import { createSigningKey, useProvider } from '../../../support/oidc-provider.js';
import { expectAccessible } from './support/axe.js';
import { becomes, button, field, heading, isInView, shows, sidewaysOverflow, useConsole } from './support/console.js';
import { holdJobs, runJob } from './support/jobs.js';

const provider = useProvider(() => service);
const { service, newPage } = useConsole(() => ({
  manualClock: true,
  lambdaInstances: 2,
  env: {
    SHORTLINK_DOMAINS: 'a.localhost',
    ...provider.env([
      { emailDomain: 'example.com', owner: 'marketing', role: 'author' },
      { group: 'it', owner: 'operations', role: 'admin' },
    ]),
  },
}));

const ANN = { email: 'ann@example.com' };
const link = (page, name) => page.getByRole('link', { name, exact: true });
const readKey = (page) => page.evaluate(() => sessionStorage['shortlink.key'] ?? localStorage['shortlink.key']);
const getStatus = async (key) => (await service.api('GET', '/v1/me', { key })).status;
const countKeys = async () => (await service.api('GET', '/v1/keys')).body.keys.length;
const signOn = (page) => button(page, 'Continue with single sign-on').click();

/** A page at the provider, which will log `person` in. `urls` has all that it has asked for. */
async function reachProvider(person, { at = '/app/', stay, expectedErrors } = {}) {
  provider.person = person;
  const page = await newPage({ expectedErrors });
  page.urls = [];
  page.on('request', (request) => page.urls.push(request.url()));
  await page.goto(at);
  if (stay) await field(page, 'Stay signed in on this device').check();
  await signOn(page);
  await heading(page, 'Provider').waitFor();
  return page;
}

async function logIn(person, options) {
  const page = await reachProvider(person, options);
  await button(page, 'Log in').click();
  return page;
}

test('signing in leads to the page that was asked for, and signing out ends the session at the service', async () => {
  // The Overview may still be loading when the session ends.
  const page = await logIn(ANN, { at: '/app/#/overview?tag=caf%C3%A9', expectedErrors: [401] });
  await shows(page.getByRole('banner'), ANN.email);
  expect(page.url()).toBe(`${service.url}/app/#/overview?tag=caf%C3%A9`);
  expect(await page.getByRole('navigation').getByRole('link').allInnerTexts()).toEqual(['Links', 'Overview', 'Keys']);
  const key = await readKey(page);
  expect(page.urls.join()).not.toContain(key);
  expect(await page.evaluate(() => localStorage['shortlink.key'])).toBeUndefined();
  expect(await getStatus(key)).toBe(200);

  const ended = page.waitForResponse('**/v1/auth/logout');
  await button(page, 'Sign out').click();
  await ended;
  await service.advance(10);
  expect(await getStatus(key)).toBe(401);
  await field(page, 'API key').waitFor();
  await expectAccessible(page);
  await field(page, 'API key').fill(service.adminKey);
  await page.keyboard.press('Enter');
  await link(page, 'Blocklist').waitFor();
});

test('signing out asks first if it would stop a job of the session', async () => {
  const page = await logIn(ANN, { expectedErrors: [401] });
  await heading(page, 'Links').waitFor();
  const key = await readKey(page);
  const { id } = await service.create({}, { key });
  await runJob(service, key, { action: 'delete', links: [id] });
  await holdJobs(page);
  await button(page, 'Sign out').click();
  await heading(page, 'Sign out and stop 1 job?').waitFor();
  expect(await readKey(page)).toBe(key);
  await button(page.getByRole('dialog'), 'Sign out').click();
  await field(page, 'API key').waitFor();
});

test('someone in two teams chooses one, and switching ends the first session', async () => {
  const page = await logIn({ ...ANN, groups: ['IT'] }, { stay: true });
  await heading(page, 'Choose a team').waitFor();
  await expectAccessible(page);
  await link(page, 'Continue in marketing as author').click();
  await page.getByRole('button', { name: ANN.email }).click();
  const first = await readKey(page);
  await shows(page.getByRole('dialog'), 'operations');
  await expectAccessible(page);

  const ended = page.waitForResponse('**/v1/auth/logout');
  await button(page, 'Switch team').click();
  await link(page, 'Continue in operations as admin').click();
  await link(page, 'Blocklist').waitFor();
  await ended;
  await service.advance(10);
  const second = await page.evaluate(() => localStorage['shortlink.key']);
  expect([await getStatus(first), await getStatus(second)]).toEqual([401, 200]);
});

test('the page of teams can be reloaded, and Back to it after choosing leads to the console', async () => {
  const page = await logIn({ ...ANN, groups: ['it'] });
  await heading(page, 'Choose a team').waitFor();
  await page.reload();
  await link(page, 'Continue in marketing as author').click();
  await heading(page, 'Links').waitFor();
  const key = await readKey(page);
  for (const step of ['goBack', 'reload']) {
    await page[step]();
    await heading(page, 'Links').waitFor();
    expect([await readKey(page), await page.getByRole('alert').count()]).toEqual([key, 0]);
  }
});

test("an admin's team and current section are in view at every width", async () => {
  const page = await logIn({ email: 'a.rather.long.name@example.com', groups: ['it'] }, { at: '/app/#/keys' });
  await link(page, 'Continue in operations as admin').click();
  await heading(page, 'Keys').waitFor();
  const [team, section] = [page.locator('.person .strong'), page.locator('nav [aria-current]')];
  // Each breakpoint is a multiple of 20, and the first width above it is the tightest.
  for (const width of [320, ...Array.from({ length: 48 }, (_, step) => 321 + step * 20), 1280]) {
    await page.setViewportSize({ width, height: 640 });
    const isCut = await team.evaluate((name) => name.scrollWidth > name.clientWidth);
    expect({ width, isCut, overflow: await sidewaysOverflow(page) }).toEqual({ width, isCut: false, overflow: 0 });
    await isInView(section);
  }
});

test('an expired session leads back to the same page', async () => {
  const { id, code } = await service.create({ owner: 'marketing' });
  const page = await logIn(ANN, { expectedErrors: [401] });
  await heading(page, 'Links').waitFor();
  await service.advance(12 * 3600);
  await page.goto(`/app/#/links/${id}`);
  await shows(page.getByRole('alert'), 'Your session has ended');
  await signOn(page);
  await becomes(() => page.getByRole('heading', { level: 1, name: code }).count(), 1);
});

test.each(['a.localhost', 'localhost'])('a sign-in that begins on %s ends on the default domain', async (host) => {
  const page = await logIn(ANN, { at: `${service.url.replace('127.0.0.1', host)}/app/#/overview` });
  await shows(page.getByRole('banner'), ANN.email);
  expect(page.url()).toBe(`${service.url}/app/#/overview`);
});

test.each([
  ['an expired token', ANN, () => ({ exp: Math.floor(service.clock.now() / 1000) - 60 }), 'could not be verified'],
  ['a wrongly signed token', ANN, () => ({ key: createSigningKey() }), 'could not be verified'],
  ['another audience', ANN, () => ({ aud: 'another-app' }), 'could not be verified'],
  ['another issuer', ANN, () => ({ iss: 'http://localhost:1' }), 'could not be verified'],
  ['an unverified address', { ...ANN, email_verified: false, groups: ['it'] }, () => ({}), 'is verified'],
  ['someone in no team', { email: 'eve@elsewhere.example' }, () => ({}), 'is in no team here'],
])('%s gets no session, and a way to another account', async (_, person, forge, message) => {
  const before = await countKeys();
  provider.forge = forge();
  const page = await logIn(person, { expectedErrors: [403] });
  await heading(page, 'You were not signed in').waitFor();
  await shows(page.getByRole('main'), message);
  expect(await countKeys()).toBe(before);

  // A token that is signed again without a change is accepted, so the change was the cause.
  Object.assign(provider, { forge: {}, person: ANN });
  if (person.email !== ANN.email) await page.context().clearCookies({ domain: 'localhost' });
  await link(page, 'Use another account').click();
  await button(page, 'Log in').click();
  await heading(page, 'Links').waitFor();
});

test('a wrong state and a reused code are refused', async () => {
  const page = await logIn({ ...ANN, groups: ['it'] }, { expectedErrors: [400] });
  await heading(page, 'Choose a team').waitFor();
  const callback = page.urls.find((url) => url.includes('/v1/auth/callback'));
  await page.goto(callback.replace(/state=[\w-]+/, `state=${'x'.repeat(43)}`));
  await shows(page.getByRole('main'), 'did not begin in this browser');
  await page.goto(callback);
  await shows(page.getByRole('main'), 'already used');
  await expectAccessible(page);
  await link(page, 'Back to the console').click();
  await heading(page, 'Sign in').waitFor();
});

test("someone else's grant signs nobody in", async () => {
  const theirs = await logIn({ ...ANN, groups: ['it'] });
  const address = await link(theirs, 'Continue in marketing as author').getAttribute('href');
  const page = await newPage({ expectedErrors: [400] });
  await page.goto(address);
  await shows(page.getByRole('alert'), 'began elsewhere');
});

test('a return address on another site is refused', async () => {
  const page = await newPage({ expectedErrors: [400] });
  await page.goto(`/v1/auth/login?return_to=${encodeURIComponent('https://evil.example/app/')}`);
  await shows(page.getByRole('main'), 'must be a page of this console');
  expect(await page.content()).not.toContain('evil.example');
});

test('while the provider is down, a page says so and keys still sign in', async () => {
  await provider.down();
  const page = await newPage({ expectedErrors: [503] });
  await page.goto('/app/#/overview');
  await signOn(page);
  await heading(page, 'Signing in is not possible right now').waitFor();
  await link(page, 'Back to the console').click();
  await field(page, 'API key').fill(service.adminKey);
  await button(page, 'Sign in with the key').click();
  await heading(page, 'Overview').waitFor();
});
