import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { agents, DAY, line, shard, times } from '../../lambdas/core/clicks/fixtures.js';
import { eventually } from '../../support/client.js';
import { queryExport } from '../../support/duckdb.js';
import { startWatchedService, useService } from '../../support/service.js';

let isS3Down = false;
const intercept = ({ service }) => (isS3Down && service === 's3' ? { status: 403, type: 'AccessDenied' } : undefined);
const env = { SHORTLINK_CLICK_EXPORT: '1', SHORTLINK_RETENTION_DAYS: '30' };
const service = useService({ env, intercept, manualClock: true }, startWatchedService);

const getFolder = () => path.join(service.data, 'clicks');
const listFiles = () => readdirSync(getFolder(), { recursive: true }).filter((name) => name.endsWith('.gz'));
const query = (sql) => queryExport(getFolder(), sql);

test('after failures and redeliveries with other boundaries, the distinct ids are the counted clicks and bots', async () => {
  const { code } = await service.create({ tags: ['"a",\n\u2028é😀'] });
  const midnight = Math.floor(service.clock.now() / DAY) * DAY - DAY;
  const next = shard(7);
  const click = (index) =>
    line({ path: `/${code}`, time: midnight + index - 100, agent: (index % 4 ? agents.chrome : agents.curl).text });
  const records = times(100, (index) => next(click(2 * index), line({ status: 404 }), click(2 * index + 1)));
  const deliver = (from, to) => service.invoke('aggregate', { Records: records.slice(from, to) });

  isS3Down = true;
  await expect(deliver(0, 30)).rejects.toThrow();
  isS3Down = false;
  // Halved, lengthened, repeated, and begun again inside an earlier batch.
  for (const [from, to] of [
    [0, 30],
    [0, 15],
    [15, 70],
    [15, 70],
    [40, 55],
    [55, 100],
  ])
    await deliver(from, to);

  const stats = (await service.api('GET', `/v1/links/${code}/stats`)).body;
  expect([stats.total_clicks, stats.bot_clicks]).toEqual([150, 50]);
  expect(await query('SELECT bot, count(DISTINCT id)::INT AS ids FROM shortlink.clicks GROUP BY 1 ORDER BY 1')).toEqual(
    [
      { bot: false, ids: stats.total_clicks },
      { bot: true, ids: stats.bot_clicks },
    ],
  );
  const [{ rows }] = await query('SELECT count(*)::INT AS rows FROM shortlink.clicks');
  expect([rows, listFiles().length]).toEqual([260, 6]);
  const days = [midnight - 1, midnight].map((time) => new Date(time).toISOString().slice(0, 10));
  expect(
    await query(`SELECT day, left("at", 10) AS date, tags, count(DISTINCT id)::INT AS ids
      FROM shortlink.clicks GROUP BY ALL ORDER BY 1`),
  ).toEqual(days.map((day) => ({ day, date: day, tags: ['"a",\n\u2028é😀'], ids: 100 })));

  const docs = readFileSync(new URL('../../../docs/click-export.md', import.meta.url), 'utf8');
  const [, sql] = /```sql\n([^]*?)```/.exec(docs);
  expect(await query(sql)).toEqual([{ domain: '127.0.0.1', code, clicks: '150' }]);
});

test('files last for the retention', async () => {
  await service.visit(`/${(await service.create()).code}`);
  await eventually(async () => expect(await query(`FROM shortlink.clicks WHERE tags = []`)).toHaveLength(1));
  const before = listFiles();
  await service.advance(29 * 86_400);
  expect(listFiles()).toEqual(before);
  await service.advance(2 * 86_400);
  expect(readdirSync(getFolder())).toEqual([]);
});

test('without the setting, nothing is written', async () => {
  const plain = await startWatchedService();
  try {
    await plain.invoke('aggregate', { Records: [shard(7)(line())] });
    expect(existsSync(path.join(plain.data, 'clicks'))).toBe(false);
  } finally {
    await plain.stop();
  }
});
