import { expect, test } from '@jest/globals';
import pMap from 'p-map';
import { eventually } from '../../support/client.js';
import { useService } from '../../support/service.js';

const { api, create, visit } = useService();
const PHONE =
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_5 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.5 Mobile/15E148 Safari/604.1';

const statsReach = (code, expected, query = '') =>
  eventually(async () => {
    const { body } = await api('GET', `/v1/links/${code}/stats${query}`);
    expect(body).toMatchObject(expected);
    return body;
  });
const sum = (rows) => rows.reduce((total, { clicks }) => total + clicks, 0);

test('1,000 clicks, nearly all answered by the edge, are counted exactly', async () => {
  const { code } = await create();
  const answers = await pMap(Array(1000).fill(), () => visit(`/${code}`), { concurrency: 20 });
  expect(answers.filter(({ headers }) => headers['x-cache'] === 'Hit from cloudfront').length).toBeGreaterThan(990);
  const stats = await statsReach(code, { total_clicks: 1000, bot_clicks: 0, unique_visitors: 1 });
  expect([stats.by_day.length, sum(stats.by_day)]).toEqual([30, 1000]);
  await eventually(async () => expect((await api('GET', `/v1/links?q=${code}`)).body.links[0].clicks).toBe(1000));
});

test('people are broken down, bots stand apart, and HEAD and previews are no clicks', async () => {
  const { code } = await create();
  await visit(`/${code}`, { method: 'HEAD' });
  await visit(`/${code}+`);
  await visit(`/${code}`, { headers: { 'user-agent': 'curl/8.5.0' } });
  const headers = { 'user-agent': PHONE, referer: 'https://news.example/a b?c', 'cloudfront-viewer-country': 'DE' };
  await visit(`/${code}.`, { headers });
  await visit(`/${code}%20?utm_source=x`, { headers });
  await visit(`/${code}`);
  const ranked = (name, first, second) => [
    { [name]: first, clicks: 2 },
    { [name]: second, clicks: 1 },
  ];
  const expected = {
    ...{ total_clicks: 3, bot_clicks: 1, unique_visitors: 2, breakdown_total: 3, tz: 'Asia/Kathmandu' },
    top_countries: ranked('country', 'DE', 'unknown'),
    top_referrers: ranked('referrer', 'news.example', 'direct'),
    top_browsers: ranked('browser', 'Safari', 'Chrome'),
    top_systems: ranked('system', 'iOS', 'Windows'),
    top_devices: ranked('device', 'mobile', 'desktop'),
  };
  const stats = await statsReach(code, expected, '?tz=Asia/Kathmandu&interval=hour');
  expect([stats.by_hour.length, sum(stats.by_hour)]).toEqual([720, 3]);
});

test.each([
  ['tz=Mars/Olympus', 'IANA'],
  ['from=2031-03-02&to=2031-03-01', 'is after'],
  ['from=2029-01-01&to=2031-01-01', 'at most 400'],
  ['from=03/04/2031', 'such as 2031-03-01'],
])('stats for %s are refused with the cause', async (query, cause) => {
  const { status, body } = await api('GET', `/v1/links/${(await create()).code}/stats?${query}`);
  expect([status, body.message]).toEqual([400, expect.stringContaining(cause)]);
});

test('a city is logged also for a cached answer, and clicks can be filtered and listed', async () => {
  const { code } = await create();
  // As CloudFront sends it, and as curl does.
  for (const city of ['S%C3%A3o%20Paulo', Buffer.from('São Paulo').toString('latin1'), 'Recife']) {
    await visit(`/${code}`, { headers: { 'cloudfront-viewer-country': 'BR', 'cloudfront-viewer-city': city } });
  }
  await statsReach(code, { total_clicks: 3 });
  await statsReach(code, { top_cities: [{ city: 'São Paulo', country: 'BR', clicks: 2 }] }, '?city=S%C3%A3o+Paulo');
  const { body } = await api('GET', `/v1/clicks?link=${code}&city=Recife`);
  expect(body.clicks).toMatchObject([{ code, city: 'Recife', country: 'BR' }]);
});
