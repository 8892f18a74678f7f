import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { packageRoot } from '../../../lib/artifacts.js';
import { runModule } from '../../support/client-doc.js';
import { BROWSER, eventually, race } from '../../support/client.js';
import { shortlink } from '../../support/command.js';
import { useService } from '../../support/service.js';

const PAGE = 'https://example.com/page';
const split = ['a', 'b'].map((name) => ({ name, url: `https://example.com/${name}`, weight: 1 }));
const getToken = ({ headers }) => new URL(headers.location).searchParams.get('sl_click');

describe.each([
  ['with', '1'],
  ['without', '0'],
])('%s the edge function', (_, edgeFunction) => {
  const service = useService({ env: { SHORTLINK_EDGE_FUNCTION: edgeFunction } });
  const { api, visit } = service;
  const create = (fields) => service.create({ url: PAGE, track_conversions: true, ...fields });
  const report = (click) => api('POST', '/v1/conversions', { body: { click, id: click, name: 'purchase' } });
  const readStats = async ({ id }) => (await api('GET', `/v1/links/${id}/stats`)).body;

  test("the token goes before the fragment, replaces another click's, and no browser keeps it", async () => {
    const link = await create({
      url: `${PAGE}?sl_click=old&a=1#top?sl_click=x`,
      forward_query: true,
      redirect_status: 301,
    });
    const answers = [await visit(`/${link.code}?sl_click=theirs&b=2`), await visit(`/${link.code}?b=2`)];
    for (const answer of answers) {
      expect(answer.headers.location).toBe(`${PAGE}?a=1&b=2&sl_click=${getToken(answer)}#top?sl_click=x`);
      expect(answer.headers['cache-control']).toContain('no-store');
      expect(answer.headers['x-link-click-key']).toBeUndefined();
      expect((await report(getToken(answer))).status).toBe(201);
    }
  });

  test('a visitor gets one before the start and after an unlock, and a preview shows none', async () => {
    const early = await create({ alias: 'früh/é', starts_at: '2999-01-01', before_url: PAGE });
    const { body } = await report(getToken(await visit(encodeURI('/früh/é'))));
    expect(body).toMatchObject({ link_id: early.id, variant: 'before' });

    const { code } = await create({ password: 'secret' });
    const unlock = { key: null, body: { link: code, password: 'secret' }, headers: { 'user-agent': BROWSER } };
    const { location } = (await api('POST', '/v1/unlock', unlock)).headers;
    expect((await report(getToken(await visit(location.replace(service.url, ''))))).status).toBe(201);

    const { text } = await visit(`/${(await create()).code}+`);
    expect([text.includes(PAGE), text.includes('sl_click')]).toEqual([true, false]);
  });

  if (edgeFunction === '0') return;

  test('1,000 visitors to a split are nearly all edge hits, and each gets a token of their own', async () => {
    const link = await create({ split });
    const answers = [await visit(`/${link.code}`)];
    for (let round = 0; round < 27; round++)
      answers.push(
        ...(await race(37, (at) => visit(`/${link.code}`, { headers: { 'user-agent': `${BROWSER} ${round}.${at}` } }))),
      );
    expect(answers.filter(({ headers }) => headers['x-cache'].startsWith('Hit')).length).toBeGreaterThan(990);
    expect(new Set(answers.map(getToken)).size).toBe(1000);

    const sent = (name) => answers.filter(({ headers }) => headers.location.includes(`/${name}?`));
    await Promise.all([...sent('a').slice(0, 5), ...sent('b').slice(0, 30)].map(getToken).map(report));
    const variants = [
      { variant: 'a', clicks: sent('a').length, conversions: 5 },
      { variant: 'b', clicks: sent('b').length, conversions: 30 },
    ];
    await eventually(async () =>
      expect((await readStats(link)).split_test).toMatchObject({ variants, result: 'significant', leader: 'b' }),
    );
    const { out } = await shortlink(service, ['stats', link.code]);
    expect(out).toMatch(/35 conversions, from 3.5% of the clicks.*\n {2}b +\d+ +30 .*“b” converts best/s);
  });

  test("the docs' shop counts an order once", async () => {
    const [, shop] = /^```js\n(.*?)^```/ms.exec(readFileSync(path.join(packageRoot, 'docs/conversions.md'), 'utf8'));
    const link = await create();
    const { pathname, search } = new URL((await visit(`/${link.code}`)).headers.location);
    const visits = `
      const [session, stranger] = [{}, {}];
      for (const url of ['${pathname}${search}', '/checkout']) rememberClick({ url }, session);
      rememberClick({ url: '/' }, stranger);
      for (const each of [session, session, stranger]) await reportOrder({ number: 1042, cents: 1999 }, each);`;
    expect(await runModule(shop + visits, { SHORTLINK_URL: service.url, SHORTLINK_KEY: service.adminKey })).toEqual([]);
    expect(await readStats(link)).toMatchObject({ conversions: 1, revenue: [{ currency: 'EUR', value: 1999 }] });
  });

  test('the command turns tracking on and off, and reports a conversion', async () => {
    const run = async (line) => shortlink(service, line.split(' '));
    await run(`create ${PAGE} --alias shop --track-conversions`);
    expect((await run('show shop')).out).toMatch(/Conversions +tracked/);
    const command = `conversion ${getToken(await visit('/shop'))} --id 9 --name purchase --currency kwd --value`;
    expect(await run(`${command} 19.99`)).toMatchObject({ code: 2, err: expect.stringContaining('smallest unit') });
    expect((await run(`${command} 1999`)).out).toBe('Counted "9" (purchase, KWD 1.999) for shop.\n');
    expect((await run(`${command} 1`)).out).toContain('Already counted "9" (purchase, KWD 1.999)');
    await run('edit shop --no-track-conversions');
    expect((await api('GET', '/v1/links/shop')).body.track_conversions).toBe(false);
  });
});
