import { quote } from '../sdk/text.js';
import type { ImportOptions } from './options.js';
import type { Advice } from './remarks.js';

const toFlags = ({ column = [], ignore = [], ...others }: ImportOptions): string[] => [
  ...column.map((pair) => `--column ${quote(pair.join('='))}`),
  ...ignore.map((name) => `--ignore ${quote(name)}`),
  ...Object.entries(others).map(
    ([name, value]) => `--${name.replace(/[A-Z]/, '-$&').toLowerCase()} ${value as string}`,
  ),
];

export type Choice = readonly [label: string, answer: ImportOptions];

/** A question as buttons for a page. Unless it has a `hint`, a terminal gets the same choices with their flags. */
export const ask = (text: string, choices: readonly Choice[], hint?: string): Advice => ({
  hint: hint ?? `${text} ${choices.map(([label, answer]) => `${label} (${toFlags(answer).join(' ')}).`).join(' ')}`,
  question: { text, choices: choices.map(([label, answer]) => ({ label, answer })) },
});
