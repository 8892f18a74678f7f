// Items as released versions store them. Users keep these for years: add a case for a new format, and never edit one.
import { expect, test } from '@jest/globals';
import { Authenticator } from '../../lambdas/core/access/authenticator.js';
import { KeyDirectory } from '../../lambdas/core/access/declared-keys.js';
import { respondWithLink } from '../../lambdas/redirect/response.js';
import { deriveCode } from '../../lib/clients/import/writing/derived-code.js';
import { useDatabase } from '../support/database.js';
import { id } from '../support/link-id.js';
import { ANN, linkServices, URL } from './core/links/fixture.js';

const database = useDatabase();
const at = '2026-12-25T09:00:00.000Z';
const LINK = {
  ...{ code: 'aB3dE5g', token: 't', version: 2, url: URL, owner: 'ann', title: 'Menu', redirect_status: 308 },
  ...{ created_at: at, created_by: 'k1' },
  last_change: { id: 'c2', at, action: 'updated', by: 'ann', changes: { title: { from: null, to: 'Menu' } } },
};
const CONTROL = [
  { pk: 'history#aB3dE5g', sk: '0000000001', version: 1, id: 'c1', at, action: 'created', by: 'ann', changes: {} },
  { pk: 'reuse#Moz8pXojXOwLog-23aF4iHeH2mrbbYrsJjp8b7oicKM', sk: 'claim', code: 'aB3dE5g', token: 't', claimed_at: 0 },
  { pk: 'counter', sk: 'counter', leased: 1000, shuffle_key: '00'.repeat(31) + '2a' },
  {
    ...{ pk: 'key', sk: '0123456789abcdef', id: '0123456789abcdef', owner: 'ann', role: 'author', created_at: at },
    hash: '_27r1swEM_xfg9lGS7PneAdA7HaeGc2DXL48J2_MQgg',
  },
];

test('a stored link, its history, its claim, the counter and a key all keep their meaning', async () => {
  const { table, control, links, history, counter, instance } = await linkServices(database);
  await table.put(LINK);
  for (const item of CONTROL) await control.put(item);

  const link = await links.get(id('aB3dE5g'));
  expect(
    await respondWithLink(link, { path: { id: id('aB3dE5g') }, query: '', header: () => '', address: '192.0.2.1' }),
  ).toMatchObject({
    statusCode: 308,
    headers: { location: URL },
  });
  expect((await history.page(link, 10)).map((entry) => entry.id)).toEqual(['c2', 'c1']);
  const reuse = {
    actor: ANN,
    reuseExisting: true,
    chargeAndScreen: async () => undefined,
    validate: async () => ({ url: URL, owner: 'ann' }),
  };
  expect(await instance().create(reuse)).toEqual({ link, reused: true });
  expect(await counter.hasLeased('yfQqRJs')).toBe(true);
  const authenticator = new Authenticator(
    (id) => new KeyDirectory(control, []).getWithHash(id),
    async () => 'first',
    100,
  );
  expect(await authenticator.authenticate('Bearer sl_0123456789abcdef_secret')).toMatchObject({ owner: 'ann' });
});

test('an imported row without a code keeps the code that it was given', () => {
  expect(deriveCode(['ann', URL], 0)).toBe('Bh9vFni');
});
