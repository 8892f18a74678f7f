import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@jest/globals';

const SCREENS = { phone: { width: 390, height: 720 }, desktop: { width: 1280, height: 800 } };

/** The dark theme changes only colours, so the other rules would find the same again. */
const COLOUR_RULES = ['color-contrast', 'link-in-text-block'];

/** Runs axe-core on the page as it is now: light and dark, on a phone and a desktop. */
export async function expectAccessible(page) {
  const before = page.viewportSize();
  const found = [];
  for (const [screen, size] of Object.entries(SCREENS)) {
    await page.setViewportSize(size);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      // Its default mode opens a second page for each run.
      const axe = new AxeBuilder({ page }).setLegacyMode().options({ preload: false, resultTypes: ['violations'] });
      const { violations } = await (colorScheme === 'dark' ? axe.withRules(COLOUR_RULES) : axe).analyze();
      for (const { id, nodes } of violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))) {
        found.push(...nodes.map(({ html }) => `${screen}, ${colorScheme}, ${id}: ${html}`));
      }
    }
  }
  await page.setViewportSize(before);
  await page.emulateMedia({ colorScheme: null, reducedMotion: null });
  expect(found).toEqual([]);
}
