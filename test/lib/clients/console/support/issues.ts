import { expect } from '@jest/globals';
import { becomes } from './page.js';

/** Waits until a field is marked as invalid, has the focus, and is described by a note that holds `text`. */
export const showsFault = (input, text) =>
  becomes(
    () =>
      input.evaluate((element) => ({
        invalid: element.ariaInvalid,
        focused: element === document.activeElement,
        note: document.getElementById(element.getAttribute('aria-describedby')?.split(' ')[0])?.innerText,
      })),
    { invalid: 'true', focused: true, note: expect.stringContaining(text) },
  );
