import { expect, test } from '@jest/globals';
import { becomes, heading, useConsole } from './support/console.js';

const { service, newPage } = useConsole();

test('the whole console is three files, sent gzipped in under 100 KB', async () => {
  const page = await newPage();
  const responses = [];
  page.on('response', (response) => responses.push(response));
  await page.goto(`/app/#key=${encodeURIComponent(service.adminKey)}`);
  await heading(page, 'No links yet').waitFor();

  const files = responses.filter((response) => !/\/v1\/|favicon/.test(response.url()));
  expect(files.map((file) => new URL(file.url()).pathname).sort()).toEqual(['/app/', '/app/main.css', '/app/main.js']);
  // CloudFront leaves a file of under 1,000 bytes as it is, which the page itself is.
  expect(files.slice(1).map((file) => file.headers()['content-encoding'])).toEqual(['gzip', 'gzip']);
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
