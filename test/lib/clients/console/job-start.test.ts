import { expect, test } from '@jest/globals';
import { startJob } from '../../../../lib/clients/console/jobs/start.js';

Object.assign(globalThis, { addEventListener() {}, removeEventListener() {} });

test('more links than a request takes are added to one job, and an outage says how many it has', async () => {
  const links = Array.from({ length: 2001 }, (_, index) => `link-${index}`);
  const received = [];
  let failsAt = 2000;
  const api = {
    startJob: async (body, key) => received.splice(0, 1000, ...body.links) && { id: key },
    async addJobLinks(id, { links: more, offset }) {
      if (offset === failsAt) throw new Error('Back soon.');
      received.splice(offset, more.length, ...more);
      return { id, matched: received.length };
    },
  };
  const start = () => startJob(api, { action: 'delete', links }, 'one');
  await expect(start()).rejects.toThrow('Back soon. The job has started with the first 2,000 links.');
  failsAt = undefined;
  expect(await start()).toEqual({ id: 'one', matched: 2001 });
  expect(received).toEqual(links);
});
