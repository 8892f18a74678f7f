import { Option } from 'commander';
import type { JobChange } from '../../../../lambdas/api/types.js';
import { usageError } from '../terminal/errors.js';
import { repeated } from './arguments.js';

export const replaceOption = (): Option =>
  new Option('--replace <old> <new>', 'replace this text, in its exact case, in every URL of a link')
    .argParser(repeated)
    .conflicts('url');

/**
 * Commander gives an option one value or all that follow, which would take in the links too. So `--replace OLD NEW`
 * is passed to it as the option twice.
 */
export function pairReplacement(argv: readonly string[]): string[] {
  const at = argv.findIndex((argument) => ['--replace', '--'].includes(argument));
  const [option, , to] = argv.slice(at);
  const isPair = at > argv.indexOf('edit') && argv.includes('edit') && option === '--replace';
  if (!isPair || to === undefined || to.startsWith('--')) return [...argv];
  return [...argv.slice(0, at + 2), '--replace', ...argv.slice(at + 2)];
}

export function readReplacement(values: readonly string[] | undefined): JobChange['replace'] {
  if (!values) return undefined;
  const [from, to, ...rest] = values;
  if (from !== undefined && to !== undefined && rest.length === 0) return { from, to };
  throw usageError("Give --replace once, with the old text and the new. To remove the old text, give '' as the new.");
}
