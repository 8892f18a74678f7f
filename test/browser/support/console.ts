import { randomUUID } from 'node:crypto';
import { afterAll, afterEach, beforeAll, expect } from '@jest/globals';
import { BROWSER, eventually } from '../../support/client.js';
import { useService } from '../../support/service.js';
import { launchChromium } from './chromium.js';
import { installClock } from './time.js';

export const PHONE = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true };

export const TALL_PHONE = { ...PHONE, viewport: { width: 390, height: 720 } };

/** A service with further domains and schemes. */
export const WITH_DOMAINS = {
  env: { SHORTLINK_DOMAINS: 'a.localhost,b.localhost', SHORTLINK_ALLOWED_SCHEMES: 'mailto,tel' },
};

export const unique = (stem) => `${stem}-${randomUUID().slice(0, 8)}`;

/**
 * A service and a browser for one file. A test fails if a page throws, logs an error (as it does for a CSP violation),
 * opens an alert or asks anything of another host.
 */
export function useConsole(options, start) {
  const service = useService(options, start);
  const faults = [];
  let browser;

  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });
  afterAll(() => browser?.close());

  /**
   * A page in a new browser profile. `expectedErrors` lists the statuses and errors that the test means to cause. With
   * `time`, the page's clock starts there, and `passTime` can move it.
   */
  async function newPage({ expectedErrors = [], time, ...settings } = {}) {
    const context = await browser.newContext({
      baseURL: service.url,
      // Headless Chromium's own user agent counts as a bot.
      userAgent: BROWSER,
      locale: 'en-US',
      timezoneId: 'UTC',
      permissions: ['clipboard-read', 'clipboard-write'],
      ...settings,
    });
    context.setDefaultTimeout(20_000);
    if (time) await installClock(context, time);
    const meant = (text) =>
      expectedErrors.some((cause) => text.includes(typeof cause === 'number' ? `status of ${cause}` : cause));
    context.on('console', (message) => {
      if (message.type() === 'error' && !meant(message.text())) faults.push(message.text());
    });
    context.on('weberror', (error) => faults.push(error.error().stack));
    context.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    context.on('request', (request) => {
      if (!/^(blob:)?http:\/\/(127\.0\.0\.1|(\w+\.)?localhost):/.test(request.url())) faults.push(request.url());
    });
    return context.newPage();
  }

  /** A page that is signed in with `key`, at the console's `path`. */
  async function signIn(key, path = '/', settings = {}) {
    const page = await newPage(settings);
    await page.goto(`/app/#key=${encodeURIComponent(key)}`);
    await button(page, 'Sign out').waitFor();
    if (path !== '/') await page.goto(`/app/#${path}`);
    return page;
  }

  /** A new owner, so that tests do not see each other's links. */
  async function newAuthor(fields) {
    const { key, id, owner } = await service.issueKey({ owner: unique('team'), ...fields });
    return {
      key,
      id,
      owner,
      create: (link) => service.create(link, { key }),
      links: async () => (await service.api('GET', '/v1/links', { key })).body.links,
      open: (path, settings) => signIn(key, path, settings),
    };
  }

  /** An author with up to 100 links. The codes come newest first. */
  async function authorWith(items) {
    const author = await newAuthor();
    const links = items.map((item, index) => ({
      url: 'https://example.com/',
      created_at: new Date(Date.UTC(2024, 0, 100 - index)).toISOString(),
      ...item,
    }));
    const { body } = await service.api('POST', '/v1/links/batch', { key: author.key, body: { links } });
    await becomes(async () => (await author.links()).length, Math.min(items.length, 50));
    return { ...author, codes: body.results.map(({ link }) => link.code) };
  }

  /** The page of a new link, and the PATCH requests that it sends. */
  async function openLink(fields, settings) {
    const author = await newAuthor();
    const link = await author.create(fields);
    const page = await author.open(`/links/${link.id}`, settings);
    const patches = [];
    page.on('request', (request) => {
      if (request.method() === 'PATCH') patches.push([request.headers()['if-match'], request.postDataJSON()]);
    });
    return { ...link, page, patches };
  }

  const read = async (id) => (await service.api('GET', `/v1/links/${id}`)).body;
  const admin = (path, settings) => signIn(service.adminKey, path, settings);
  return { service, newPage, newAuthor, authorWith, openLink, admin, read };
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

export const field = (scope, label) => scope.getByLabel(label, { exact: true });

export const region = (page, name) => page.getByRole('region', { name, exact: true });

export const group = (scope, name) => scope.getByRole('group', { name, exact: true });

export const focused = (locator) => locator.evaluate((element) => element === document.activeElement);

export const findRow = (page, text) => page.getByRole('listitem').filter({ hasText: text });

export const heading = (page, name) => page.getByRole('heading', { name, exact: true });

export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

/** Waits until `read()` gives `expected`. */
export const becomes = (read, expected) =>
  eventually(async () => expect(await read()).toEqual(expected), { timeout: 20_000 });

/** Waits until the text of `locator` holds `text`. */
export const shows = (locator, text) => becomes(() => locator.innerText(), expect.stringContaining(text));

/** Waits until the page lists exactly these codes, in this order. */
export const lists = (page, codes) =>
  becomes(async () => {
    const urls = await region(page, 'List of links').locator('.short-url').allTextContents();
    return urls.map((url) => url.split('/').at(-1));
  }, codes);

/** Opens or folds a section of a form. */
export const toggle = (scope, title) => scope.locator('summary', { hasText: title }).click();

/** Fills in text fields and chooses options, by their labels. */
export async function fill(scope, values) {
  for (const [label, value] of Object.entries(values)) {
    const control = field(scope, label);
    const isSelect = await control.evaluate((element) => element.tagName === 'SELECT');
    await (isSelect ? control.selectOption(value) : control.fill(value));
  }
}

/** Presses a dialog's button and waits for the dialog to close. */
export async function confirm(page, verb) {
  await button(page.getByRole('dialog'), verb).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

/** Lets the next request to `url` with `method` take effect, and drops its answer. */
export async function loseNextAnswer(page, method, url) {
  let lost = false;
  await page.route(url, async (route) => {
    if (lost || route.request().method() !== method) return route.fallback();
    lost = true;
    await route.fetch();
    return route.abort('connectionreset');
  });
}

/** Holds the next request to `url` with `method`. Gives a function that waits for it and gives its route. */
export async function holdNext(page, method, url) {
  let held;
  await page.route(url, (route) => (held || route.request().method() !== method ? route.fallback() : (held = route)));
  return () => becomes(() => held !== undefined, true).then(() => held);
}

export const OUTAGE = { status: 503, json: { error: 'unavailable', message: 'Back soon.' } };

/** Waits until all of `locator` is on screen, with nothing over its middle. */
export const isInView = (locator) =>
  becomes(
    () =>
      locator.evaluate((element) => {
        const { top, bottom, left, right } = element.getBoundingClientRect();
        const uppermost = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return top >= -1 && bottom <= innerHeight + 1 && element.contains(uppermost);
      }),
    true,
  );

/** What a text field offers to fill in. */
export const offers = (input) => input.evaluate(({ list }) => [...(list?.options ?? [])].map(({ value }) => value));

export const toasts = (page) => page.locator('.toaster');

/** How far the page or an open dialog can be scrolled sideways, in pixels. */
export const sidewaysOverflow = (page) =>
  page.evaluate(
    (width) =>
      Math.max(
        document.documentElement.scrollWidth - width,
        ...[...document.querySelectorAll('dialog')].map((dialog) => dialog.scrollWidth - dialog.clientWidth),
        0,
      ),
    page.viewportSize().width,
  );
