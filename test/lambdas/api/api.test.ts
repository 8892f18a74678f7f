import { expect, test } from '@jest/globals';
import { listRoutes } from '../../../lambdas/api/routes/index.js';
import { useApi } from '../../support/api.js';

const apis = useApi();
const body = { url: 'https://example.com/' };

test('two APIs in one process keep their own settings, tables and queues', async () => {
  const open = await apis.fresh({ config: { anonymous: true }, baseUrl: 'https://open.example' });
  const closed = await apis.fresh();
  const link = await open.create({}, { key: null });
  expect(link.short_url).toBe(`https://open.example/${link.code}`);
  expect((await closed.api('POST', '/v1/links', { key: null, body })).status).toBe(401);
  expect((await closed.api('DELETE', `/v1/links/${link.id}`)).status).toBe(404);
  expect((await open.api('DELETE', `/v1/links/${link.id}`)).status).toBe(204);
  expect([open.queued.purges, closed.queued.purges]).toMatchObject([[{ codes: [link.code], takedown: true }], []]);
});

test('only an API with single sign-on has its routes', async () => {
  const signOn = { issuer: 'http://127.0.0.1:9', clientId: 'id', clientSecret: async () => 'secret', access: [] };
  const added = listRoutes(signOn).filter(({ id }) => !listRoutes().some((route) => route.id === id));
  expect(added.map(({ id }) => id)).toEqual(['startSignOn', 'finishSignOn', 'chooseTeam', 'createSession']);
  const { api } = await apis.fresh({ signOn });
  expect((await api('GET', '/v1/auth')).body).toEqual({ single_sign_on: true });
});
