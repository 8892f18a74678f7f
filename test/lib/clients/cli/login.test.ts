import { once } from 'node:events';
import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { eventually } from '../../../support/client.js';
import { shortlink } from '../../../support/command.js';
import { useScratch } from '../../../support/scratch.js';
import { useService } from '../../../support/service.js';
import { CookieBrowser, listLinks, useSignOn } from '../../../support/sign-on.js';

const { service, provider } = useSignOn(
  ['sales', 'shop'].map((owner) => ({ emailDomain: 'example.com', owner, role: 'author' })),
);
const plain = useService({ manualClock: true });
const scratch = useScratch();

/** The command for a user with a settings folder of their own, and no key. */
function newUser() {
  const home = scratch();
  const folder = path.join(home, 'shortlink');
  const run = (args, { on = service, key = '', env } = {}) =>
    shortlink(on, args, { key, env: { XDG_CONFIG_HOME: home, BROWSER: '', ...env } });
  return { run, folder, findFile: async () => path.join(folder, (await readdir(folder))[0]) };
}

/** Runs `login`, and follows the address that it prints to the page that asks for consent. */
async function begin({ run }, args = [], options = {}) {
  provider.person = { email: 'ann@example.com' };
  const ended = run(['login', ...args], options);
  const [printed] = await once(ended.stderr, 'data');
  const [address] = /http:\S+/.exec(printed);
  const browser = new CookieBrowser();
  return { ended, address, browser, links: listLinks(await browser.follow(address)) };
}

async function logIn(user, args, options) {
  const { ended, browser, links, address } = await begin(user, args, options);
  expect((await browser.request(links[0])).text).toContain('is signed in');
  return { ...(await ended), address };
}

const readKey = async (user) => JSON.parse(await readFile(await user.findFile(), 'utf8')).key;
const getStatus = async (key) => (await service.advance(10), (await service.api('GET', '/v1/me', { key })).status);

test('login keeps a private session for one service, which SHORTLINK_KEY overrides and logout ends', async () => {
  const user = newUser();
  const { code, out, err } = await logIn(user, ['--team', 'Shop', '--no-browser']);
  expect([code, out]).toEqual([0, expect.stringContaining('as ann@example.com (shop, author)')]);
  const key = await readKey(user);
  expect(out + err).not.toContain(key);
  expect([(await stat(user.folder)).mode & 0o777, (await stat(await user.findFile())).mode & 0o777]).toEqual([
    0o700, 0o600,
  ]);

  const createAs = async (options) =>
    JSON.parse((await user.run(['create', 'example.com', '--json'], options)).out).owner;
  expect([await createAs(), await createAs({ key: service.adminKey })]).toEqual(['shop', 'admin']);
  expect((await user.run(['list'], { on: plain })).err).toContain('This needs an API key');

  expect((await user.run(['logout'], { key: service.adminKey })).out).toContain('Signed out');
  expect([await getStatus(key), await readdir(user.folder)]).toEqual([401, []]);
  expect((await user.run(['logout'])).out).toContain('not signed in');
});

test('a second login ends the first, and an expired session says to log in again', async () => {
  const user = newUser();
  await logIn(user);
  const first = await readKey(user);
  const [browser, opened] = [scratch(), scratch()];
  await writeFile(browser, `#!/bin/sh\nprintf %s "$1" > ${opened}`, { mode: 0o700 });
  const { address } = await logIn(user, [], { env: { BROWSER: browser } });
  await eventually(async () => expect(await readFile(opened, 'utf8')).toBe(address));
  expect(await getStatus(first)).toBe(401);

  await service.advance(12 * 3600);
  expect(await user.run(['list'])).toMatchObject({
    code: 1,
    err: expect.stringMatching(/expired.*Run "shortlink login"/),
  });
  expect((await user.run(['logout'])).code).toBe(0);
});

test('the grant is no use without the command, and a stray request does not stop it', async () => {
  const { ended, browser, links } = await begin(newUser());
  const { grant, team } = Object.fromEntries(new URL(links[0]).searchParams);
  const request = { method: 'POST', body: JSON.stringify({ grant, team }) };
  expect((await browser.request(`${service.url}/v1/auth/session`, request)).status).toBe(400);
  expect((await browser.request(links[0].replace(/challenge=.*/, 'challenge=x'))).status).toBe(404);
  await browser.request(links[1]);
  expect((await ended).out).toContain('(shop, author)');
});

test('a service without single sign-on says so, and has no login route', async () => {
  expect(await newUser().run(['login'], { on: plain })).toMatchObject({
    code: 2,
    err: expect.stringContaining('no single sign-on'),
  });
  expect((await plain.api('GET', '/v1/auth/login')).status).toBe(404);
});
