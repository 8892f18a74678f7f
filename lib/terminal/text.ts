// Controls move the cursor or start an escape sequence, and the rest break or reorder a line.
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Escapes control characters, so that a terminal prints the text as one line and interprets none of it. */
export const escapeControls = (text: string): string => text.replace(CONTROLS, escape);

/** The same, but keeps line breaks. JSON stays valid and keeps its value, because these are JSON's own escapes. */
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
