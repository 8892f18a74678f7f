// Sessions and personal keys, which the release d798b07 added.
import { CookieBrowser } from '../support/sign-on.js';

export const ACCESS = [
  { email: 'kim@example.com', owner: 'ann', role: 'author', createsPerHour: 50 },
  { group: 'Readers', owner: 'ann', role: 'viewer' },
];

const PEOPLE = {
  kim: { email: 'kim@example.com' },
  lee: { email: 'lee@example.com', groups: ['Readers'] },
};

async function signIn(service, provider, person) {
  provider.person = person;
  const browser = new CookieBrowser();
  const { next } = await browser.follow(`${service.url}/v1/auth/login`);
  const { grant, team } = Object.fromEntries(new URLSearchParams(new URL(next).hash.slice(1)));
  const body = JSON.stringify({ grant, team });
  return (await browser.request(`${service.url}/v1/auth/session`, { method: 'POST', body })).body;
}

/** Kim gets in by her address, and Lee by his group. Returns their keys by name. */
export async function fillPeople(service, send, provider) {
  const keys = {};
  for (const [name, person] of Object.entries(PEOPLE)) {
    const session = await signIn(service, provider, person);
    keys[`${name}'s session`] = session;
    keys[`${name}'s personal key`] = await send('POST', '/v1/keys', { name: 'Script' }, session);
  }
  const ended = await signIn(service, provider, PEOPLE.kim);
  await send('POST', '/v1/auth/logout', undefined, ended);
  await service.create({ alias: 'by-kim' }, keys["kim's session"]);
  return { ...keys, "kim's ended session": ended };
}
