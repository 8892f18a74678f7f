import { expect, test } from '@jest/globals';
import { becomes, heading, useConsole } from './support/console.js';

const { service, newPage } = useConsole();

test('the first load is sent gzipped in under 100 KB, without the parts that are loaded on demand', async () => {
  const page = await newPage();
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await page.goto(`/app/#key=${encodeURIComponent(service.adminKey)}`);
  await heading(page, 'No links yet').waitFor();

  const files = responses.filter((response) => !/\/v1\/|favicon/.test(response.url()));
  const paths = files.map((file) => new URL(file.url()).pathname);
  // The code that main.js shares with the parts that are loaded on demand is in files named chunk-….
  expect(paths.filter((path) => !path.startsWith('/app/chunk-')).sort()).toEqual([
    '/app/',
    '/app/main.css',
    '/app/main.js',
  ]);
  // CloudFront leaves a file of under 1,000 bytes as it is.
  for (const file of files) {
    if ((await file.body()).length >= 1000) expect(file.headers()['content-encoding']).toBe('gzip');
  }
  const sizes = await Promise.all(files.map(async (file) => (await file.request().sizes()).responseBodySize));
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(100_000);
});

test('the policy would stop markup that got into the page', async () => {
  const page = await newPage({ expectedErrors: ['Content Security Policy'] });
  await page.goto('/app/');
  await page.evaluate(() => {
    globalThis.stopped = [];
    document.addEventListener('securitypolicyviolation', (event) => globalThis.stopped.push(event.effectiveDirective));
    document.body.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }));
  });
  await becomes(() => page.evaluate(() => globalThis.stopped), ['script-src-elem']);
  expect(await page.title()).not.toBe('ran');
});
