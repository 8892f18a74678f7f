import type { Command } from 'commander';
import type { Issue } from '../../../../lambdas/api/types.js';

/** The options for a field of the API, where they are not its name with dashes and without `_at`. */
const OPTIONS: Partial<Record<string, string[]>> = {
  tags: ['tag', 'add-tag'],
  rules: ['rule', 'rules'],
  split: ['variant', 'split'],
  password: ['password', 'password-file'],
  events: ['event'],
  q: ['text'],
};

function findTypedOption(command: Command, field: string): string | undefined {
  const names = OPTIONS[field] ?? [field.replace(/_at$/, '').replaceAll('_', '-')];
  return command.options.find(
    (option) =>
      names.includes(option.name().replace(/^where-/, '')) &&
      command.getOptionValueSource(option.attributeName()) === 'cli',
  )?.long;
}

/** The issue's sentence, after the option that caused it. */
export function formatIssue({ path: [field], message }: Issue, command?: Command): string {
  const option = command && findTypedOption(command, String(field));
  return option ? `${option}: ${message}` : message;
}
