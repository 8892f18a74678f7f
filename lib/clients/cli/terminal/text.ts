export { formatCount, pluralise, quote, truncate } from '../../sdk/text.js';

// Controls move the cursor or start an escape sequence, and the rest break or reorder a line.
const CONTROLS = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Escapes control characters, so that a terminal prints the text as one line and interprets none of it. */
export const escapeControls = (text: string): string => text.replace(CONTROLS, escape);

/** The same, but keeps line breaks. JSON stays valid and keeps its value, because these are JSON's own escapes. */
export const escapeControlsInLines = (text: string): string => text.split(/\r?\n/).map(escapeControls).join('\n');
