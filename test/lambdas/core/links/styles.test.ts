// No code is given out twice, whatever the styles, the spellings and TTL do.
import { expect, test } from '@jest/globals';
import { codeStyles } from '../../../../lambdas/contract/codes.js';
import { seededRandom } from '../../../../lib/tools/capacity/random.js';
import { useDatabase } from '../../../support/database.js';
import { id } from '../../../support/link-id.js';
import { scale } from '../../../support/scale.js';
import { ANN, linkServices, URL } from './fixture.js';

const database = useDatabase();

const request = (naming) => ({
  actor: ANN,
  chargeAndScreen: async () => undefined,
  validate: async () => ({ url: URL, owner: 'ann' }),
  ...naming,
});

test('switching among all styles, with TTL removing the rows in between, gives no code twice', async () => {
  const { instance, table } = await linkServices(database);
  const random = seededRandom(1);
  const creates = scale(150, 600);
  const given = [];
  let creator;
  for (let count = 0; count < creates; count++) {
    if (count % (creates / 3) === 0) creator = instance();
    const { link } = await creator.create(request({ style: codeStyles[Math.floor(random() * codeStyles.length)] }));
    given.push(link.code);
    await table.delete({ code: link.code });
  }
  expect(new Set(given).size).toBe(creates);

  const spoken = given.filter(({ length }) => length === 8);
  const heard = spoken.map((code) => code.toUpperCase().replaceAll('0', 'o').replaceAll('1', 'L'));
  for (const alias of [...given.slice(0, creates / 10), ...heard.slice(0, creates / 20)]) {
    await expect(creator.create(request({ alias }))).rejects.toMatchObject({ code: 'alias_conflict' });
  }
});

test.each(['default', 'long'])("with ignoreCase, no alias gets a removed %s code's visitors", async (style) => {
  const { instance, table } = await linkServices(database);
  const domain = { ignoreCase: true };
  const { link } = await instance().create(request({ style, domain }));
  await table.delete({ code: link.code });
  const attempt = instance().create(request({ alias: link.code.toLowerCase(), domain }));
  await expect(attempt).rejects.toMatchObject({ code: 'alias_conflict' });
});

test('with ignoreCase, no new code or alias takes a spelling that already leads somewhere', async () => {
  const { instance, put, links } = await linkServices(database);
  const domain = { ignoreCase: true };
  await put('summer1', { alias: true, owner: 'bob' });
  await put('Jobs', { alias: true, owner: 'bob' });
  const codes = ['Summer1', 'aB3dE5g'];
  const creator = instance({ next: async () => codes.shift() });
  expect((await creator.create(request({ domain }))).link.code).toBe('aB3dE5g');
  await expect(creator.create(request({ alias: 'Jobs', domain }))).rejects.toMatchObject({ code: 'alias_conflict' });
  expect(await links.get(id('jobs'))).toBeUndefined();
});
