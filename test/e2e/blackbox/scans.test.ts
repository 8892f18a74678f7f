// The marker of a tracked QR code, and prefetches.
import { describe, expect, test } from '@jest/globals';
import { BROWSER, eventually } from '../../support/client.js';
import { createFormBrowser } from '../../support/form-browser.js';
import { useService } from '../../support/service.js';

const PAGE = 'https://example.com/page';

describe.each([
  ['with', '1'],
  ['without', '0'],
])('%s the edge function', (_, edgeFunction) => {
  const service = useService({
    manualClock: true,
    env: {
      SHORTLINK_EDGE_FUNCTION: edgeFunction,
      SHORTLINK_IGNORE_CASE: '1',
      SHORTLINK_FALLBACK_URL: 'https://old.example/{code}',
    },
  });
  const { api, visit } = service;
  const create = (fields) => service.create({ url: PAGE, forward_query: true, ...fields });
  const post = (path, body) => api('POST', path, { key: null, body, headers: { 'user-agent': BROWSER } });
  const expectStats = ({ id }, figures) =>
    eventually(async () => expect((await api('GET', `/v1/links/${id}/stats`)).body).toMatchObject(figures));

  async function follow({ status, headers: { location } }) {
    return status === 303 ? follow(await visit(location.replace(service.url, ''))) : location;
  }

  test('the marker is counted and dropped, and the rest of the query goes as it came', async () => {
    const link = await create();
    for (const [sent, forwarded] of [
      ['_qr=1', ''],
      ['_qr=1&a=%2f+b&&a', '?a=%2f+b&&a'],
      ['&a&_qr=1&_qr=1&b=&', '?&a&b=&'],
      ['_qr=10&x_qr=1&a=_qr=1&_QR=1', '?_qr=10&x_qr=1&a=_qr=1&_QR=1'],
    ]) {
      expect((await visit(`/${link.code}?${sent}`)).headers.location).toBe(PAGE + forwarded);
    }
    await expectStats(link, { total_clicks: 4, qr_clicks: 3 });
  });

  test('a scan is still one in another spelling', async () => {
    const link = await create({ alias: 'menu' });
    expect(await follow(await visit('/MENU?_qr=1&a=1'))).toBe(`${PAGE}?a=1`);
    await expectStats(link, { total_clicks: 1, qr_clicks: 1 });
  });

  test('a scan is still one after an unlock, from the form or with a pasted URL', async () => {
    const link = await create({ max_clicks: 2 });
    const browser = createFormBrowser(service);
    expect(await browser.submit(await browser.open(`${link.short_url}?_qr=1`))).toEqual({ left: PAGE });
    expect(await follow(await post('/v1/unlock', { link: `${link.short_url}?_qr=1&a=1` }))).toBe(`${PAGE}?a=1`);
    await expectStats(link, { total_clicks: 2, qr_clicks: 2 });
  });

  test('a marked URL can be reported', async () => {
    const { code, short_url } = await create();
    for (const link of [short_url, short_url.replace('http://', ''), code]) {
      expect((await post('/v1/reports', { link: `${link}?_qr=1`, reason: 'Spam' })).body.code).toBe(code);
    }
  });

  test('the fallback gets no marker', async () => {
    expect((await visit('/unknown?_qr=1')).headers.location).toBe('https://old.example/unknown');
  });

  test('a prefetch gets the redirect, and only the edge function can tell it from a person', async () => {
    const link = await create({ alias: 'café' });
    for (const headers of [{ 'sec-purpose': 'prefetch;prerender' }, {}, { purpose: 'prefetch' }]) {
      expect((await visit('/caf%C3%A9', { headers })).headers.location).toBe(PAGE);
    }
    await expectStats(link, edgeFunction === '1' ? { total_clicks: 1, bot_clicks: 2 } : { total_clicks: 3 });
  });
});
