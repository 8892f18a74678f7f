// The Turkish dotted and dotless i on a domain with `ignoreCase`.
import { expect, test } from '@jest/globals';
import { AliasRules } from '../../../../lambdas/core/codes/alias.js';
import { listShadowedCodes } from '../../../../lambdas/core/codes/spellings.js';
import { useDatabase } from '../../../support/database.js';
import { id } from '../../../support/link-id.js';
import { ANN, linkServices, URL } from '../links/fixture.js';

const database = useDatabase();

async function start() {
  const { instance, links, put } = await linkServices(database);
  const request = { actor: ANN, chargeAndScreen: async () => undefined, domain: { ignoreCase: true } };
  const create = (alias, url = `${URL}new`) =>
    instance().create({ ...request, alias, validate: async () => ({ url, owner: 'ann' }) });
  return {
    put,
    create,
    /** Stores an alias in JavaScript's lower case, which keeps the dot of an İ, as earlier releases did. */
    putReleased: async (alias) => (await put(alias.toLowerCase(), { alias: true })).code,
    find: async (code, ignoreCase = true) => (await links.resolve(id(code), ignoreCase))?.code,
  };
}

const SPELLINGS = [
  ['İzmir', 'izmir', 'izmir İzmir İZMİR IZMIR Izmir i\u0307zmir'],
  ['İZMİR', 'izmir', 'izmir İzmir İZMİR'],
  ['Yeni-İskele', 'yeni-iskele', 'yeni-iskele Yeni-İskele YENİ-İSKELE'],
  ['Diyarbakır', 'diyarbakır', 'diyarbakır Diyarbakır DİYARBAKIR'],
  ['DİYARBAKIR', 'diyarbakir', 'diyarbakır Diyarbakır DİYARBAKIR'],
  ['ılık', 'ılık', 'ılık Ilık ILIK'],
  ['KAPI', 'kapi', 'kapi kapı Kapı KAPI'],
];

test.each(SPELLINGS)('%s is stored as %s, and is found and taken as %s', async (alias, stored, spellings) => {
  const { create, find } = await start();
  expect((await create(alias, URL)).link.code).toBe(stored);
  for (const spelling of spellings.split(' ')) {
    expect([spelling, await find(spelling)]).toEqual([spelling, stored]);
    await expect(create(spelling)).rejects.toMatchObject({ code: 'alias_conflict' });
  }
});

test.each(SPELLINGS)('%s from an earlier release is found and taken in each spelling', async (alias, _, spellings) => {
  const { create, find, putReleased } = await start();
  const stored = await putReleased(alias);
  for (const spelling of [stored, ...spellings.split(' ')]) {
    expect([spelling, await find(spelling)]).toEqual([spelling, stored]);
    await expect(create(spelling)).rejects.toMatchObject({ code: 'alias_conflict' });
  }
  expect(await create(alias, URL)).toMatchObject({ reused: true, link: { code: stored } });
});

test('links that an earlier release kept apart each keep their spellings', async () => {
  const { find, putReleased } = await start();
  const aliases = ['İzmir', 'İZMİR', 'IZMIR', 'ızmır', 'iZMİr'];
  for (const alias of aliases) await putReleased(alias);
  for (const alias of aliases) expect(await find(alias)).toBe(alias.toLowerCase());
});

test("a spoken code keeps its spellings, whether a dotless i's alias came before it or an İ's comes after", async () => {
  const { create, find, put, putReleased } = await start();
  await putReleased('ıbcdefgh');
  await put('1bcdefgh', { code_style: 'spoken' });
  expect(await find('IBCDEFGH')).toBe('1bcdefgh');
  await put('1bcdefgk', { code_style: 'spoken' });
  await expect(create('İbcdefgk')).rejects.toMatchObject({ code: 'alias_conflict' });
});

test('a domain that heeds case finds only the very spelling', async () => {
  const { find, put } = await start();
  await put('izmir');
  expect([await find('İzmir', false), await find('ızmır', false)]).toEqual([undefined, undefined]);
});

test.each(['İbcdefg', 'ıbcdefg'])('%s is checked against the generated codes that it would answer for', (alias) => {
  expect(listShadowedCodes(alias, true)).toEqual(expect.arrayContaining(['ibcdefg', 'IBCDEFG']));
});

test.each(['admın', 'ADMİN', 'logın/x', 'kapi'])('%s is as reserved as the word that would find it', (alias) => {
  expect(() => new AliasRules(['kapı']).check(alias, false)).toThrow('is reserved');
});
