import { gunzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { useService } from '../../support/service.js';

const { api, create, visit } = useService({ manualClock: true });
const accepting = (encodings) => ({ headers: encodings ? { 'accept-encoding': encodings } : {} });

test.each(['/app/main.js', '/app/main.css'])('%s is gzipped only for a client that accepts it', async (path) => {
  const zipped = await visit(path, accepting('deflate, gzip;q=0.9'));
  expect(zipped.headers).toMatchObject({ 'content-encoding': 'gzip', vary: 'accept-encoding' });
  for (const encodings of [undefined, 'identity', 'deflate, gzip;q=0']) {
    const plain = await visit(path, accepting(encodings));
    expect(plain.headers).not.toHaveProperty('content-encoding');
    expect(gunzipSync(zipped.bytes).equals(plain.bytes)).toBe(true);
  }
});

test("the API's ETags stay strong, and one cached redirect serves every encoding", async () => {
  const { code } = await create({ url: `https://example.com/${'x'.repeat(2000)}` });
  expect((await api('GET', `/v1/links/${code}`, accepting('gzip'))).headers.etag).toBe('"1"');
  await visit(`/${code}`);
  expect((await visit(`/${code}`, accepting('gzip'))).headers['x-cache']).toBe('Hit from cloudfront');
});
