import { expect } from '@jest/globals';
import { focused } from './console.js';

/** Presses Tab until `target` has the focus, which must be visible. */
export async function tabTo(page, target) {
  await target.waitFor();
  for (let presses = 0; !(await focused(target)); presses++) {
    expect(presses).toBeLessThan(40);
    await page.keyboard.press('Tab');
  }
  expect(await target.evaluate((element) => getComputedStyle(element).outlineStyle)).toBe('solid');
}

export async function activate(page, target) {
  await tabTo(page, target);
  await page.keyboard.press('Enter');
}
