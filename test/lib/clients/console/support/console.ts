import { randomUUID } from 'node:crypto';
import { afterEach, beforeAll, expect } from '@jest/globals';
import { BROWSER } from '../../../../support/client.js';
import { startSharedService, useService } from '../../../../support/service.js';
import { becomes, button } from './page.js';
import { installClock } from './time.js';

export * from './page.js';

export const PHONE = { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true };

export const TALL_PHONE = { ...PHONE, viewport: { width: 390, height: 720 } };

/** A service with further domains and schemes. */
export const WITH_DOMAINS = {
  env: { SHORTLINK_DOMAINS: 'a.localhost,b.localhost', SHORTLINK_ALLOWED_SCHEMES: 'mailto,tel' },
};

export const unique = (stem) => `${stem}-${randomUUID().slice(0, 8)}`;

/**
 * A service for one file, and the worker's browser. A test fails if a page throws, logs an error (as it does for a CSP violation),
 * opens an alert or asks anything of another host.
 */
export function useConsole(options, start) {
  const service = useService(options, start);
  const faults = [];
  let browser;

  beforeAll(async () => {
    browser = await globalThis.worker.getBrowser();
  });
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    expect(faults.splice(0)).toEqual([]);
  });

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

/** The same with the worker's service (see `startSharedService`). */
export const useSharedConsole = () => useConsole({}, startSharedService);
