import { beforeAll, expect, test } from '@jest/globals';
import { shortlink } from '../../../support/command.js';
import { useSharedService } from '../../../support/service.js';

const service = useSharedService();
beforeAll(() => service.create({ alias: 'filtered-sale', tags: ['spring'] }));

const LIST_FLAGS = ['--tag', '--domain', '--external-id', '--owner'];

test.each([
  ...LIST_FLAGS.map((flag) => `list ${flag}`),
  ...[...LIST_FLAGS, '--text'].map((flag) => `export ${flag}`),
  'stats --tag spring --owner',
  'stats filtered-sale --tag',
  'qr --owner',
  'delete --yes --where-external-id',
  'webhooks list --owner',
  'import - --owner',
])('%s with an empty value is bad usage, and prints nothing', async (line) => {
  const result = await shortlink(service, [...line.split(' '), ''], { input: 'https://example.com/' });
  expect(result).toEqual({ code: 2, out: '', err: expect.stringContaining('is empty') });
});

test('an export that the service refuses writes nothing, not even its header', async () => {
  expect(await shortlink(service, ['export', '--domain', 'unknown.example', '--bom'])).toMatchObject({
    out: '',
    code: 1,
  });
  const { key } = await service.issueKey({ owner: 'ann' });
  expect(await shortlink(service, ['export', '--owner', 'bob'], { key })).toMatchObject({ out: '', code: 1 });
});

test('an export that finds no link still has its header', async () => {
  expect(await shortlink(service, ['export', '--tag', 'none'])).toMatchObject({
    code: 0,
    out: expect.stringMatching(/^[a-z_,]+\r?\n$/),
  });
});

test('an empty text to list is no search', async () => {
  expect(await shortlink(service, ['list', ''])).toMatchObject({
    code: 0,
    out: expect.stringContaining('filtered-sale'),
  });
});
