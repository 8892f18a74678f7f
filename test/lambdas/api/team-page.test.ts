import { expect, test } from '@jest/globals';
import { saveLogin } from '../../../lambdas/api/auth/cookies.js';
import { Cookies } from '../../../lambdas/api/cookies.js';
import { toAttempt, toChallenge } from '../../../lambdas/core/sign-on/attempt.js';
import { Grants } from '../../../lambdas/core/sign-on/grants.js';
import { useApi } from '../../support/api.js';

const apis = useApi();

test('the page of teams can be reloaded in its own browser, and leads to the console once a team is chosen', async () => {
  const { api, url, tables } = await apis.fresh({ signOn: { access: [] } });
  const attempt = toAttempt();
  const teams = ['sales', 'board'].map((owner) => ({ owner, role: 'author' }));
  const grant = { person: 'ann@example.com', teams, challenge: toChallenge(attempt.secret) };
  await new Grants(tables.control).add(attempt.state, grant);
  const [cookie] = saveLogin(new Cookies(url), {}, { attempt, login: {} })[0].split(';');
  const open = (headers = { cookie }) => api('GET', `/v1/auth/team?state=${attempt.state}`, { key: null, headers });
  const toConsole = { status: 302, headers: { location: `${url}/app/` } };

  for (const page of [await open(), await open()]) expect(page.text).toMatch(/Choose a team[^]*sales[^]*board/);
  expect(await open({})).toMatchObject(toConsole);
  const body = { grant: attempt.state, team: 'board' };
  expect((await api('POST', '/v1/auth/session', { body, headers: { cookie } })).status).toBe(201);
  expect(await open()).toMatchObject(toConsole);
});
