// A workbook spells a character that XML cannot hold as _x0007_, so text that looks like that is escaped too.

/** XML forbids most control characters and half of a surrogate pair, and a parser turns a carriage return into \n. */
const NEEDS_ESCAPE = /(?![\t\n])\p{Cc}|[\ufffe\uffff]|\p{Surrogate}|_(?=x[\da-fA-F]{4})/gu;

const toEscape = (character: string): string =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

/** Text as the content of an XML element. */
export const escapeText = (text: string): string =>
  text.replace(NEEDS_ESCAPE, toEscape).replace(/&/g, '&amp;').replace(/</g, '&lt;').replace(/>/g, '&gt;');

/** For text that an XML parser has decoded. */
export const unescapeText = (text: string): string =>
  text.replace(/_x([\da-fA-F]{4})_/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
