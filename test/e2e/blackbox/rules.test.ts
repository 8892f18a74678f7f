// Rules, splits and forwarded queries.
import { describe, expect, test } from '@jest/globals';
import pMap from 'p-map';
import { visitorHeaders } from '../../support/agents.js';
import { eventually } from '../../support/client.js';
import { useService } from '../../support/service.js';

const to = (name) => `https://example.com/${name}`;
const rule = (name, conditions, url = to(name)) => ({ name, if: conditions, url });
const variant = (name, weight, url = to(name)) => ({ name, url, weight });
const many = (count, action) => pMap(Array.from({ length: count }).keys(), action, { concurrency: 20 });
const countHits = (responses) => responses.filter(({ headers }) => headers['x-cache'] === 'Hit from cloudfront').length;

const RULES = [
  rule('ios', { systems: ['iOS'] }),
  rule('android', { systems: ['ANDROID'] }),
  rule('germany', { countries: ['de'] }),
  rule('france', { countries: [' FR'] }),
];
const VISITORS = [
  [visitorHeaders('iphone', 'DE'), 'ios'],
  [visitorHeaders('android', 'US'), 'android'],
  [visitorHeaders('windows', 'DE'), 'germany'],
  [visitorHeaders('mac', 'FR'), 'france'],
  [visitorHeaders('linux'), 'rest'],
];

describe('with the edge function', () => {
  const service = useService({ manualClock: true });
  const { api, create, visit, clicksOn } = service;
  const post = (fields) => api('POST', '/v1/links', { body: { url: to('rest'), ...fields } });
  const expectClicks = (code, clicks) => eventually(async () => expect(await clicksOn(code)).toBe(clicks));

  test('1,000 visitors get their own destinations from one cached answer, and all are counted', async () => {
    const { code } = await create({ url: to('rest'), rules: RULES });
    const responses = await many(1000, (index) => visit(`/${code}`, { headers: VISITORS[index % 5][0] }));
    for (const [index, { headers }] of responses.entries()) {
      expect(headers).toMatchObject({ location: to(VISITORS[index % 5][1]), 'cache-control': 'private, no-store' });
      expect(JSON.stringify(headers).match(/example\.com|x-link-(plan|id|variant)/g)).toEqual(['example.com']);
    }
    expect(countHits(responses)).toBe(999);
    await expectClicks(code, 1000);
  });

  test("a forwarded query comes from the cache too, and nobody gets another's", async () => {
    const { code } = await create({ url: to('page?a=1#top'), forward_query: true });
    const query = (index) => (index % 4 === 3 ? '' : `n=${index}&x=%2f+y&x`);
    const responses = await many(1000, (index) => visit(`/${code}?${query(index)}`));
    expect(responses.map(({ headers }) => headers.location)).toEqual(
      responses.map((_, index) => to(`page?a=1${query(index) && '&'}${query(index)}#top`)),
    );
    expect(countHits(responses)).toBe(999);
    await expectClicks(code, 1000);
  });

  test('a 70/30 split is within 3 points over 5,000 visitors, who each get the same answer again', async () => {
    await create({ alias: 'split', split: [variant('a', 70), variant('b', 30)] });
    const ask = async (index) => {
      const headers = { 'user-agent': `Browser/${index % 100}` };
      return (await visit('/split', { from: `127.0.1.${1 + Math.floor(index / 100)}`, headers })).headers.location;
    };
    const first = await many(5000, ask);
    expect(Math.abs(first.filter((url) => url === to('a')).length / 50 - 70)).toBeLessThan(3);
    expect(new Set(first)).toEqual(new Set([to('a'), to('b')]));
    await service.advance(61);
    expect(await many(5000, ask)).toEqual(first);
  });

  test("a rule's times hold to the second in a cached answer", async () => {
    const at = (seconds) => new Date(service.clock.now() + seconds * 1000).toISOString();
    const { code } = await create({ url: to('rest'), rules: [rule('sale', { from: at(10), until: at(20) })] });
    const seen = [];
    for (const seconds of [0, 9, 1, 9, 1]) {
      await service.advance(seconds);
      seen.push(await visit(`/${code}`));
    }
    expect(seen.map(({ headers }) => headers.location)).toEqual(['rest', 'rest', 'sale', 'sale', 'rest'].map(to));
    expect(countHits(seen)).toBe(4);
  });

  test('an edit of the rules is purged, kept in the history, and can be undone', async () => {
    const { code } = await create({ url: to('rest') });
    const iphone = async () => (await visit(`/${code}`, { headers: VISITORS[0][0] })).headers.location;
    for (const [rules, expected] of [
      [RULES, 'ios'],
      [null, 'rest'],
    ]) {
      await iphone();
      await api('PATCH', `/v1/links/${code}`, { body: { rules } });
      await service.advance(15);
      expect(await iphone()).toBe(to(expected));
    }
    const { history } = (await api('GET', `/v1/links/${code}/history`)).body;
    expect(history[1].changes.rules.to[2]).toEqual(rule('germany', { countries: ['DE'] }));
  });

  test("the preview and the warning show the visitor's own destination", async () => {
    const { code } = await create({ url: to('rest'), rules: RULES });
    const headers = VISITORS[0][0];
    expect((await visit(`/${code}+`, { headers })).text).toMatch(/example\.com\/ios[^]*other visitors/);
    await api('PUT', `/v1/links/${code}/moderation`, { body: { state: 'flagged', reason: 'Spam' } });
    await service.advance(15);
    expect((await visit(`/${code}`, { headers })).text).toMatch(/Warning[^]*example\.com\/ios/);
  });

  test.each([
    [{ rules: [rule('uk', { countries: ['uk'] })] }, /"rules.0.if.countries.0" \(in "uk"\) is "UK".*GB/],
    [{ rules: [rule('a', { countries: ['ZZ'] })] }, /"ZZ", which is not a country/],
    [{ rules: [RULES[0], rule('all', {})] }, /"rules.1.if" \(in "all"\) is empty/],
    [{ rules: [rule('a', { countries: [] })] }, /"rules.0.if.countries" .* is empty/],
    [{ rules: [rule('a', { query: {} })] }, /"rules.0.if.query" .* is empty/],
    [{ rules: [rule('a', { query: { constructor: 'x' } })] }, /"rules.0.if.query"/],
    [{ rules: [rule('a', { query: JSON.parse('{"__proto__":"x","a":"b"}') })] }, /__proto__/],
    [{ rules: [rule('a', { country: ['DE'] })] }, /unknown field "country"/],
    [{ rules: [rule('a', { systems: ['iphone'] })] }, /"iphone", which is not one of ios/],
    [{ rules: [rule('a', { languages: ['german'] })] }, /"german", which is not a language/],
    [{ rules: [rule('a', { languages: ['deu'] })] }, /"deu", which is not a language/],
    [{ rules: [rule('a', { from: '2031-01-02', until: '2031-01-01' })] }, /"rules.0.if.until" .* must be after/],
    [{ rules: [rule('Default', { systems: ['ios'] })] }, /cannot be "Default"/],
    [{ rules: [rule('a', { systems: ['ios'] }, 'javascript:alert(1)')] }, /URL in "rules.0" \("a"\) has the scheme/],
    [{ rules: Array.from({ length: 21 }, (_, at) => rule(`r${at}`, { systems: ['ios'] })) }, /more than 20 rules/],
    [{ rules: [RULES[0]], split: [variant('IOS', 1), variant('b', 1)] }, /"IOS" is repeated/],
    [{ split: [variant('a', 1), variant('b', 0)] }, /"split.1.weight" \(in "b"\) must be above 0/],
    [{ split: [variant('a', 1)] }, /2 to 10 variants/],
    [{ split: [variant('a', 1, to('a'.repeat(4000))), variant('b', 1, to('b'.repeat(4000)))] }, /together.*8000/],
    [
      {
        url: to('a'.repeat(7500)),
        rules: [1, 2, 3, 4, 5].map((at) => rule(`r${at}`, { query: { q: 'é'.repeat(99) } })),
      },
      /limit is 10000/,
    ],
    [{ rules: [1, 2, 3, 4, 5, 6].map((at) => rule(`r${at}`, { query: { q: 'é'.repeat(99) } })) }, /limit is 3500/],
  ])('bad routing %# is a 400 that names it, and stores nothing', async (fields, message) => {
    expect(await post({ alias: 'refused', ...fields })).toMatchObject({
      status: 400,
      body: { message: expect.stringMatching(message) },
    });
    expect((await api('GET', '/v1/links/refused')).status).toBe(404);
    const link = await create();
    expect((await api('PATCH', `/v1/links/${link.code}`, { body: fields })).status).toBe(400);
    expect((await api('GET', `/v1/links/${link.code}`)).body).toEqual(link);
  });

  test('an edit is checked together with what it leaves alone', async () => {
    const { code } = await create({ url: to('a'.repeat(5000)), rules: [RULES[0]] });
    const patch = async (body) => (await api('PATCH', `/v1/links/${code}`, { body })).body.message;
    expect(await patch({ expired_url: to('b'.repeat(3000)) })).toMatch(/together/);
    expect(await patch({ split: [variant('ios', 1), variant('b', 1)] })).toMatch(/repeated/);
  });

  test.each([
    ['rules', (url) => [rule('a', { systems: ['ios'] }, url)]],
    ['split', (url) => [variant('a', 1), variant('b', 1, url)]],
    ['before_url', (url) => url],
    ['expired_url', (url) => url],
  ])('a blocklisted domain in %s takes a link down, and is then refused', async (field, make) => {
    const domain = `${field.replace('_', '-')}.example`;
    const body = { [field]: make(`https://www.${domain}/`) };
    const [{ code }, other] = [await create(body), await create()];
    expect((await visit(`/${code}`)).status).toBe(302);
    await api('PUT', `/v1/blocklist/${domain}`);
    for (const seconds of [1, 15]) await service.advance(seconds);
    expect((await visit(`/${code}`)).status).toBe(410);
    expect((await post(body)).body.error).toBe('blocked_url');
    expect((await api('PATCH', `/v1/links/${other.code}`, { body })).body.error).toBe('blocked_url');
  });
});

describe('without the edge function', () => {
  const { create, visit, clicksOn } = useService({
    env: { SHORTLINK_EDGE_FUNCTION: '0', SHORTLINK_DOMAINS: 'b.localhost' },
  });

  test('the origin chooses, nothing is cached, and each click is counted by its host and path', async () => {
    const { id } = await create({
      url: to('rest'),
      alias: 'été/app',
      domain: 'b.localhost',
      rules: RULES,
      forward_query: true,
    });
    for (const [headers, name] of VISITORS) {
      const response = await visit(`/%C3%A9t%C3%A9/app?from=${name}`, { headers: { ...headers, host: 'b.localhost' } });
      expect(response.headers).toMatchObject({ location: to(`${name}?from=${name}`), 'cache-control': 'no-store' });
      expect(Object.keys(response.headers).join()).not.toMatch(/x-link-(plan|id|variant)/);
    }
    await eventually(async () => expect(await clicksOn(id)).toBe(5));
  });

  test('another spelling leads to the true one, which is counted once', async () => {
    const { code } = await create({ code_style: 'spoken', alias: 'he110ab1' });
    expect(await visit('/HELLOABI?a=1')).toMatchObject({ status: 303, headers: { location: `/${code}?a=1` } });
    await visit(`/${code}?a=1`);
    await eventually(async () => expect(await clicksOn(code)).toBe(1));
  });
});
