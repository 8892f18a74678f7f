export const truncate = (text: string, length: number): string => {
  const characters = Array.from(text.slice(0, 2 * length + 1));
  return characters.length > length ? `${characters.slice(0, length - 1).join('')}…` : text;
};

/** A value from the user's input, as a message shows it. */
export const quote = (text: string): string => `"${truncate(text, 80)}"`;

export const formatCount = (count: number): string => count.toLocaleString('en-US');

export const pluralise = (count: number, noun: string): string =>
  `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;

/** An API time to the minute. */
export const formatMinute = (time: string): string => `${time.slice(0, 10)} ${time.slice(11, 16)} UTC`;

/** Who did something, such as "ann@example.com (marketing)". */
export const nameActor = (actor: string | null, owner: string): string =>
  actor && actor !== owner ? `${actor} (${owner})` : owner;

/** Undefined if the text is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
