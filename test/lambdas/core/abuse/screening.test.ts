import { beforeEach, expect, test } from '@jest/globals';
import { findCoveringDomain } from '../../../../lambdas/core/abuse/domains.js';
import { Screening } from '../../../../lambdas/core/abuse/screening.js';
import { WebRisk } from '../../../../lambdas/core/abuse/web-risk.js';
import { useWebRisk } from '../../../support/web-risk.js';

const google = useWebRisk();
beforeEach(() => void Object.assign(google, { fault: undefined, asked: [] }));

const blocklist = { findListedDomain: async (url) => findCoveringDomain(new Set(['bad.example']), url) };
function check(url, { required = false, charge = async () => undefined } = {}) {
  const webRisk = new WebRisk(
    async () => google.key,
    async () => undefined,
    ['Trusted.example'],
    google.endpoint,
  );
  return new Screening(blocklist, webRisk, required).checkEdit([{ url, path: ['url'] }], charge);
}

test('Web Risk is asked about the exact URL, and a match is refused', async () => {
  const url = 'https://a.example/x%20y?a=1&key=2+3#f';
  await check(url);
  google.harmful.add(url);
  await expect(check(url)).rejects.toMatchObject({ code: 'blocked_url' });
  expect(google.asked).toEqual([url, url]);
});

test.each([400, 403, 429, 503, 'silent', 'garbage'])(
  'the fault %s lets a link through, unless Web Risk is required',
  async (fault) => {
    google.fault = fault;
    await Promise.all([
      expect(check('https://a.example/')).resolves.toBeUndefined(),
      expect(check('https://a.example/', { required: true })).rejects.toMatchObject({ status: 503 }),
    ]);
  },
);

test('no lookup is paid for a trusted domain, a listed one or a caller over the limit', async () => {
  await check('https://www.trusted.example/', { charge: () => Promise.reject(new Error('Charged.')) });
  await expect(check('https://bad.example/')).rejects.toMatchObject({ code: 'blocked_url' });
  await expect(check('https://a.example/', { charge: () => Promise.reject(new Error('429')) })).rejects.toThrow('429');
  expect(google.asked).toEqual([]);
});

test.each([
  ['https://x.y.BAD.example.:8443/', 'bad.example'],
  ['https://notbad.example/', undefined],
  ['https://bad.example.org/', undefined],
  ['https://a.example/bad.example', undefined],
])('%s is covered by %s', async (url, domain) => expect(await blocklist.findListedDomain(url)).toBe(domain));
