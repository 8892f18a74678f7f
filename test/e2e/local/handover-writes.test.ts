import { expect, test } from '@jest/globals';
import { startWatchedService, useService } from '../../support/service.js';

const service = useService({}, startWatchedService);

async function watch(method, code, body) {
  const from = service.calls.length;
  await service.api(method, `/v1/links/${code}`, { body });
  const calls = service.calls.slice(from).filter(({ caller }) => caller === 'api');
  const { input } = calls.find(({ action, input }) => action === 'PutItem' && input.TableName === 'links');
  return { ttl: input.Item.ttl.N, messages: calls.filter((call) => call.service === 'sqs').length };
}

test('a deleted link that changes hands keeps its TTL, and is not purged again', async () => {
  const { code } = await service.create();
  const deletion = await watch('DELETE', code);
  expect(deletion.messages).toBe(1);
  expect(await watch('PATCH', code, { owner: 'taker' })).toEqual({ ttl: deletion.ttl, messages: 0 });
});
