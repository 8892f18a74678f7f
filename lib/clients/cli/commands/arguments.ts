import { InvalidArgumentError, Option } from 'commander';
import { isBlank } from '../../../../lambdas/contract/filters.js';

export const wholeNumber =
  (min: number, max = Infinity) =>
  (text: string): number => {
    const value = /^\d{1,15}$/.test(text.trim()) ? Number(text) : NaN;
    if (value >= min && value <= max) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${min} ${max === Infinity ? 'up' : `to ${max}`}.`);
  };

/** For an option that narrows a command. A script's unset variable must not widen it. */
export function notBlank(text: string): string {
  if (isBlank(text)) throw new InvalidArgumentError('It is empty. Give it a value, or leave the option out.');
  return text.trim();
}

/** For an option that may be given more than once. */
export const repeated = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];

export const dryRunOption = (): Option => new Option('--dry-run', 'show what would change or fail, and change nothing');

export const yesOption = (): Option => new Option('--yes', 'do not ask before changing many links');

export const examples = (...lines: string[]): string =>
  `\nExamples:\n${lines.map((line) => `  shortlink ${line}`).join('\n')}`;
