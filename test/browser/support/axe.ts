import { AxeBuilder } from '@axe-core/playwright';
import { expect } from '@jest/globals';

const SCREENS = { phone: { width: 390, height: 720 }, desktop: { width: 1280, height: 800 } };

/** Runs axe-core on the page as it is now: light and dark, on a phone and a desktop. */
export async function expectAccessible(page) {
  const before = page.viewportSize();
  const found = [];
  for (const [screen, size] of Object.entries(SCREENS)) {
    await page.setViewportSize(size);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      // Its default mode opens a second page for each run.
      const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ preload: false }).analyze();
      for (const { id, nodes } of violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))) {
        found.push(...nodes.map(({ html }) => `${screen}, ${colorScheme}, ${id}: ${html}`));
      }
    }
  }
  await page.setViewportSize(before);
  await page.emulateMedia({ colorScheme: null, reducedMotion: null });
  expect(found).toEqual([]);
}
