import { expect, test } from '@jest/globals';
import { parse } from 'csv-parse/sync';
import { eventually } from '../../support/client.js';
import { useService } from '../../support/service.js';

const { api, create, issueKey, visit } = useService();

async function click(link, count, headers) {
  for (let done = 0; done < count; done++) await visit(`/${link.code}`, { headers });
}

const reaches = (query, caller, expected) =>
  eventually(async () => {
    const { body } = await api('GET', `/v1/stats${query}`, caller);
    expect(body).toMatchObject(expected);
    return body;
  });

const ranked = ({ id, short_url, title, external_id }, clicks) =>
  expect.objectContaining({ id, short_url, title, external_id, clicks });

test("an owner's report has all of its links and no other's, and one visitor is one across them", async () => {
  const [ann, bob] = [await issueKey({ owner: 'ann' }), await issueKey({ owner: 'bob' })];
  const [poster, flyer] = [await create({ title: 'Poster' }, ann), await create({}, ann)];
  const other = await create({ title: 'Secret' }, bob);
  await Promise.all([click(poster, 2), click(flyer, 3), click(other, 4, { referer: 'https://www.bob.example/' })]);

  const top_links = [ranked(flyer, 3), ranked(poster, 2)];
  const own = { owner: 'ann', tag: null, total_clicks: 5, unique_visitors: 1, top_links };
  await reaches('', ann, { ...own, top_referrers: [{ referrer: 'direct', clicks: 5 }] });
  await reaches('?owner=ann', {}, own);
  await reaches('', bob, { total_clicks: 4, top_referrers: [{ referrer: 'bob.example', clicks: 4 }] });
  await reaches('?owner=*', {}, { owner: '*', top_links: expect.arrayContaining([ranked(other, 4), ...top_links]) });
  for (const query of ['stats?owner=bob', 'stats?owner=*', 'stats?owner=bob&tag=a&format=csv', 'tags?owner=bob']) {
    expect([query, (await api('GET', `/v1/${query}`, ann)).status]).toEqual([query, 403]);
  }
});

test('a click stays with whoever owned the link then, and the new title does not', async () => {
  const [cat, dan] = [await issueKey({ owner: 'cat' }), await issueKey({ owner: 'dan' })];
  const link = await create({ tags: ['spring'] }, cat);
  await click(link, 2);
  const { body: moved } = await api('PATCH', `/v1/links/${link.id}`, { body: { owner: 'dan', title: "Dan's plan" } });
  await click(link, 1);
  await reaches('', dan, { total_clicks: 1, top_links: [ranked(moved, 1)] });
  await reaches('', cat, { total_clicks: 2, top_links: [ranked(link, 2)] });
  await reaches('?tag=spring', dan, { total_clicks: 3 });
  await reaches('?tag=spring', cat, { total_clicks: 0, top_links: [] });
});

test('a tag covers the links that have it now, with their past, in any letter case', async () => {
  const eve = await issueKey({ owner: 'eve' });
  const [tagged, later, untagged] = [
    await create({ tags: ['Été'] }, eve),
    await create({}, eve),
    await create({}, eve),
  ];
  await Promise.all([click(tagged, 1), click(later, 2), click(untagged, 4)]);
  await api('PATCH', `/v1/links/${later.id}`, { ...eve, body: { tags: ['print', 'été'] } });
  await reaches(`?tag=${encodeURIComponent('ÉTÉ'.normalize('NFD'))}`, eve, {
    total_clicks: 3,
    unique_visitors: null,
    top_links: [ranked(later, 2), ranked(tagged, 1)],
  });
  expect((await api('GET', '/v1/tags', eve)).body).toEqual({
    tags: [
      { tag: expect.stringMatching(/^été$/i), links: 2 },
      { tag: 'print', links: 1 },
    ],
    complete: true,
  });
});

test("an erased link leaves the top links, and takes its clicks out of its owner's figures", async () => {
  const link = await create({ owner: 'fay' });
  // Enough to be sealed in the owner's day.
  await click(link, 200);
  await reaches('?owner=fay', {}, { top_links: [ranked(link, 200)] });
  await api('DELETE', `/v1/links/${link.id}?erase=true`);
  await reaches('?owner=fay', {}, { total_clicks: 0, top_links: [], top_referrers: [] });
});

test("variants, scans and the latest click are counted, and users' text in CSV stays text", async () => {
  const rules = [{ name: '=1+1', if: { countries: ['DE'] }, url: 'https://example.com/de' }];
  const link = await create({ owner: 'gus', title: '@SUM(A1);=cmd\n"x"', rules });
  expect(link.last_clicked_at).toBeNull();
  const before = Date.now();
  await click(link, 2, { 'cloudfront-viewer-country': 'DE' });
  await visit(`/${link.code}?_qr=1`);
  const top_variants = [
    { variant: '=1+1', clicks: 2 },
    { variant: 'default', clicks: 1 },
  ];
  await reaches('?owner=gus', {}, { qr_clicks: 1, top_variants });
  await eventually(async () => {
    const { clicks, last_clicked_at } = (await api('GET', `/v1/links/${link.id}`)).body;
    expect([clicks, Date.parse(last_clicked_at) >= before]).toEqual([3, true]);
  });

  for (const path of ['/v1/stats?owner=gus&', `/v1/links/${link.id}/stats?`]) {
    const { text, headers } = await api('GET', `${path}format=csv`);
    expect(headers['content-type']).toBe('text/csv; charset=utf-8');
    const rows = parse(text);
    expect(rows.slice(0, 2)).toEqual([
      ['section', 'name', 'count', 'title', 'external_id'],
      ['total', 'clicks', '3', '', ''],
    ]);
    expect(rows).toContainEqual(['variant', "'=1+1", '2', '', '']);
    expect(rows.filter(([section]) => section === 'day')).toHaveLength(30);
    const titles = rows.filter(([section]) => section === 'link').map((row) => row[3]);
    expect(titles).toEqual(path.includes('owner') ? [`'${link.title}`] : []);
  }
});
