// Continue on the preview and on the warning.
import { describe, expect, test } from '@jest/globals';
import { visitorHeaders } from '../../support/agents.js';
import { eventually } from '../../support/client.js';
import { useService } from '../../support/service.js';

const to = (name) => `https://example.com/${name}`;
const QUERY = 'src=poster&x=%2f+y&&x';
const RULES = [{ name: 'poster', if: { query: { src: 'poster' } }, url: to('poster') }];

const findContinue = ({ text }) => /href="([^"]*)"[^>]*>Continue/.exec(text)[1].replaceAll('&amp;', '&');

describe.each([
  ['with', '1'],
  ['without', '0'],
])('%s the edge function', (_, edgeFunction) => {
  const service = useService({
    manualClock: true,
    env: { SHORTLINK_EDGE_FUNCTION: edgeFunction, SHORTLINK_DOMAINS: 'b.localhost' },
  });
  const { api, create, visit } = service;

  async function change(method, path, body) {
    expect((await api(method, `/v1/links/${path}`, { body })).status).toBe(200);
    await service.advance(15);
  }
  const rule = ({ id }, state) => change('PUT', `${id}/moderation`, { state, reason: 'Spam' });

  async function openWarning(fields) {
    const link = await create({ url: to('first'), ...fields });
    await rule(link, 'flagged');
    return { link, next: findContinue(await visit(`/${link.code}?${QUERY}`)) };
  }

  describe.each(['preview', 'warning'])('the %s', (page) => {
    test.each([
      ['default', { redirect_status: 301 }, to('first')],
      ['poster', { rules: RULES, forward_query: true }, to(`poster?${QUERY}`)],
      ['default', { domain: 'b.localhost', alias: `日本/café-${page}` }, to('first')],
      ['before', { starts_at: '2931-01-01', before_url: to('soon'), password: 'sesame' }, to('soon')],
      ['expired', { max_clicks: 1, expired_url: to('over'), forward_query: true }, to(`over?${QUERY}`)],
    ])('leads where it says, as one click on %s, with %j', async (variant, fields, destination) => {
      const link = await create({ url: to('first'), ...fields });
      if (fields.max_clicks) await api('POST', '/v1/unlock', { body: { link: link.id } });
      if (page === 'warning') await rule(link, 'flagged');
      const { host, pathname } = new URL(link.short_url);
      const shown = await visit(`${pathname}${page === 'preview' ? '+' : ''}?${QUERY}&_qr=1`, { headers: { host } });
      expect(shown.text).toContain(destination.replaceAll('&', '&amp;'));

      await service.advance(600);
      expect(await visit(findContinue(shown), { headers: { host } })).toMatchObject({
        status: 302,
        headers: { location: destination, 'cache-control': 'no-store' },
      });
      const counted = edgeFunction === '1' ? { top_variants: [{ variant, clicks: 1 }] } : {};
      await eventually(async () => {
        const { body } = await api('GET', `/v1/links/${link.id}/stats`);
        expect(body).toMatchObject({ total_clicks: 1, qr_clicks: 1, ...counted });
      });
    });
  });

  test('a preview leads where it says while the edge has an older destination', async () => {
    const { code } = await create({ url: to('first') });
    await visit(`/${code}`);
    await api('PATCH', `/v1/links/${code}`, { body: { url: to('second') } });
    await service.advance(3);
    const next = findContinue(await visit(`/${code}+`));
    expect((await visit(`/${code}`)).headers.location).toBe(to('first'));
    expect((await visit(next, { from: '127.0.0.9' })).headers.location).toBe(to('second'));
  });

  test.each(['clear', 'flagged'])('a %s link whose destination has changed shows its page again', async (state) => {
    const link = await create({ url: to('first') });
    await rule(link, state);
    const next = findContinue(await visit(`/${link.code}+`));
    await change('PATCH', link.id, { url: to('second') });
    const again = await visit(next);
    expect(again.text).toMatch(/may have changed[^]*example\.com\/second/);
    expect((await visit(findContinue(again))).headers.location).toBe(to('second'));
  });

  test("a warning's Continue works only for that visitor and link, for half an hour", async () => {
    const [{ link, next }, other] = [await openWarning(), await openWarning()];
    const isWarned = async (...request) => (await visit(...request)).text.includes('may be unsafe');
    const withoutSlash = next.replace('/?', '?');
    expect([await isWarned(next), await isWarned(withoutSlash)]).toEqual([false, false]);
    expect(await isWarned(`/${link.code}`)).toBe(true);
    expect(await isWarned(withoutSlash, { from: '127.0.0.9' })).toBe(true);
    expect(await isWarned(next, { headers: visitorHeaders('iphone') })).toBe(true);
    expect(await isWarned(next.replace(link.code, other.link.code))).toBe(true);
    await service.advance(1800);
    expect(await isWarned(next)).toBe(true);
  });

  test("a preview's Continue does not skip a warning", async () => {
    const link = await create();
    const next = findContinue(await visit(`/${link.code}+`));
    await rule(link, 'flagged');
    for (const path of [next, next.replace('=preview.', '=warning.')]) {
      expect((await visit(path)).text).toContain('may be unsafe');
    }
  });

  test.each([{ password: 'sesame' }, { max_clicks: 1 }])('Continue does not open %j', async (fields) => {
    const { link, next } = await openWarning();
    await change('PATCH', link.id, fields);
    for (const path of [next, next.replace('=warning.', '=open.')]) {
      expect((await visit(path)).text).toContain('action="/v1/unlock"');
    }
  });

  test('a token is not forwarded after the flag is lifted, nor from a cached answer', async () => {
    const { link, next } = await openWarning({ forward_query: true });
    await rule(link, 'clear');
    await visit(`/${link.code}`);
    for (const path of [next, next.replace('/?', '?')]) {
      expect((await visit(path)).headers.location).toBe(to(`first?${QUERY}`));
    }
  });
});
