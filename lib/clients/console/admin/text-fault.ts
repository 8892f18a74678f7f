import { formatCount } from '../format.js';

/** What the API would refuse in a text field, in the form's words. */
export function findTextFault(text: string, most: number): string | undefined {
  const { length } = Array.from(text.trim());
  return length > most ? `Use at most ${formatCount(most)} characters. This has ${formatCount(length)}.` : undefined;
}
