import { button, field, region } from './console.js';

/** Shortens `url`, with the fields under More options that `options` names by their labels. */
export async function shorten(page, url, options = {}) {
  await field(page, 'Long URL').fill(url);
  const form = region(page, 'Shorten a link');
  for (const [label, value] of Object.entries(options)) {
    if (!(await field(form, label).isVisible())) await page.getByText('More options').click();
    await field(form, label).fill(value);
  }
  await button(page, 'Shorten').click();
}
