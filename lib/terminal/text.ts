// Controls move the cursor or start an escape sequence, and the rest break or reorder a line.
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** One line that a terminal shows and does not obey. */
export const escapeControls = (text: string): string => text.replace(CONTROLS, escape);

/** The same, but keeping line breaks. JSON stays JSON with the same value, since these are its own escapes. */
export const escapeControlsInLines = (text: string): string => text.split(/\r?\n/).map(escapeControls).join('\n');

export const truncate = (text: string, length: number): string => {
  const characters = Array.from(text.slice(0, 2 * length + 1));
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text;
};

/** A value from the user's input, as a message shows it. */
export const quote = (text: string): string => `"${truncate(text, 80)}"`;

export const formatCount = (count: number): string => count.toLocaleString('en-US');

export const pluralise = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
