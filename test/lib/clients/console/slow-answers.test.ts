import { expect, test } from '@jest/globals';
import {
  becomes,
  button,
  confirm,
  field,
  fill,
  heading,
  holdNext,
  OUTAGE,
  region,
  shows,
  toasts,
  useSharedConsole,
} from './support/console.js';
import { useDestination } from './support/destination.js';
import { shorten } from './support/shorten.js';

const { newAuthor, openLink, read } = useSharedConsole();
const endpoint = useDestination();

const settings = { expectedErrors: [503] };

test.each([
  ['Edit', 'Save', 'PATCH'],
  ['Delete', 'Delete', 'DELETE'],
])(
  '%s offers no Cancel once it is sent, and tells of a failure after its dialog is closed',
  async (opener, verb, method) => {
    const { page, id } = await openLink({}, settings);
    const sent = await holdNext(page, method, `**/v1/links/${id}`);
    await button(page, opener).click();
    if (opener === 'Edit') await fill(page, { Title: 'Lost' });
    await button(page.getByRole('dialog'), verb).click();
    const request = await sent();
    await becomes(() => button(page, 'Cancel').isDisabled(), true);
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    await request.fulfill(OUTAGE);
    await shows(page.getByRole('alert'), `“${opener} ${id}” failed. Back soon.`);
    await button(page, 'Disable').click();
    await shows(toasts(page), `Disabled ${id}`);
    await button(page, 'Dismiss').click();
    await page.getByRole('alert').waitFor({ state: 'detached' });
  },
);

test.each([
  ['fails', (request) => request.fulfill(OUTAGE), 'Shortening example.com failed. Back soon.'],
  ['succeeds', (request) => request.continue(), 'Your link is '],
])('shortening that %s after its page was left says so', async (_name, answer, message) => {
  const page = await (await newAuthor()).open('/', settings);
  const sent = await holdNext(page, 'POST', '**/v1/links');
  await shorten(page, 'example.com');
  const request = await sent();
  await page.getByRole('link', { name: 'Overview' }).click();
  await heading(page, 'Overview').waitFor();
  await answer(request);
  await shows(toasts(page), message);
});

test('a delete shows as done even if the link cannot be read afterwards', async () => {
  const { page, id } = await openLink({}, settings);
  await button(page, 'Delete').click();
  await page.route(`**/v1/links/${id}`, (route) =>
    route.request().method() === 'GET' ? route.fulfill(OUTAGE) : route.fallback(),
  );
  await confirm(page, 'Delete');
  await shows(region(page, 'Link').locator('.badges'), 'Deleted');
  expect((await read(id)).status).toBe('deleted');
});

test("so do a webhook's adding and removal, if the list cannot", async () => {
  const page = await (await newAuthor()).open('/webhooks', settings);
  await heading(page, 'No webhooks yet').waitFor();
  await page.route(/\/v1\/webhooks(\?|$)/, (route) =>
    route.request().method() === 'GET' ? route.fulfill(OUTAGE) : route.fallback(),
  );
  await button(page, 'New webhook').click();
  await field(page, 'URL').fill(endpoint.url);
  await button(page, 'Add webhook').click();
  await confirm(page, 'Done');
  await button(page, 'Remove').click();
  await confirm(page, 'Remove');
  await heading(page, 'No webhooks yet').waitFor();
});
