import { beforeAll, beforeEach, expect, test } from '@jest/globals';
import { eventually } from '../../support/client.js';
import { shortlink } from '../../support/command.js';
import { startWatchedService, useService } from '../../support/service.js';

let throttled = false;
const readsClicks = ({ caller, input }) => caller === 'api' && /clicks/i.test(input.TableName ?? '');
const intercept = (call) =>
  throttled && readsClicks(call) ? { type: 'ProvisionedThroughputExceededException' } : undefined;
const service = useService({ intercept }, startWatchedService);

beforeAll(async () => {
  const links = [{ alias: 'counted', url: 'https://example.com/', imported_clicks: 40 }];
  await service.api('POST', '/v1/links/batch', { body: { links } });
  await service.visit('/counted');
  await eventually(async () => expect((await service.api('GET', '/v1/links/counted')).body.clicks).toBe(41));
});
beforeEach(() => {
  throttled = true;
});

test('list and show print no count while it cannot be read', async () => {
  expect((await shortlink(service, ['list'])).out).toMatch(/\ncounted +active +- /);
  expect((await shortlink(service, ['show', 'counted'])).out).toMatch(/Clicks +unavailable\n/);
});

test.each(['csv', 'jsonl'])('a %s export fails rather than write a wrong count', async (format) => {
  expect(await shortlink(service, ['export', '--format', format, '--max-wait', '0'])).toEqual({
    code: 3,
    out: expect.not.stringContaining('counted'),
    err: expect.stringContaining('cannot read click counts'),
  });
});

test('an export waits until the counts are back', async () => {
  const exporting = shortlink(service, ['export', '--format', 'jsonl']);
  exporting.stderr.once('data', () => (throttled = false));
  const { code, out, err } = await exporting;
  expect([code, err]).toEqual([0, expect.stringMatching(/click counts.*Waiting/)]);
  expect(JSON.parse(out)).toEqual({ ...(await service.api('GET', '/v1/links/counted')).body, domain: null });
  expect(JSON.parse(out).clicks).toBe(41);
});
