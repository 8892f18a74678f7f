import { expect } from '@jest/globals';
import { eventually } from '../../../../support/client.js';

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
