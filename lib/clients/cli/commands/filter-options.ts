import { InvalidArgumentError, Option, type Command } from 'commander';
import { isBlank } from '../../../../lambdas/contract/filters.js';
import { linkStatuses } from '../../../../lambdas/contract/link-status.js';
import type { LinkFilter } from '../../sdk/api-client.js';
import { usageError } from '../terminal/errors.js';
import type { LinkArgument } from '../link-argument.js';

/** The filters of `list`, by the API's name. */
const FILTERS = {
  tag: ['tag <tag>', 'links with this tag'],
  q: ['text <words>', 'links with these in their code, title, tags or URLs'],
  status: ['status <status>', `links in this state: ${linkStatuses.join(', ')}`],
  domain: ['domain <name>', 'links on this domain'],
  external_id: ['external-id <id>', 'the link with this id of your own'],
  owner: ['owner <name>', "this owner's links, or '*' for everyone's (admins only)"],
} satisfies Record<keyof LinkFilter, [flags: string, description: string]>;

/** An empty variable in a script, or a second value that replaced the first, would choose more links than were meant. */
function parseFilterValue(text: string, earlier: string | undefined): string {
  if (isBlank(text)) throw new InvalidArgumentError('It is empty. To choose every link, use --all.');
  if (earlier !== undefined) throw new InvalidArgumentError('The option can be given only once.');
  return text.trim();
}

/**
 * Adds the options that choose many links, and gives a function that reads them. That gives undefined if links are
 * named instead, and throws unless it is one or the other.
 *
 * @param prefix `where-`, for a command that changes links.
 */
export function addFilterOptions(command: Command, prefix = ''): (named: LinkArgument[]) => LinkFilter | undefined {
  const options = Object.entries(FILTERS).map(
    ([name, [flags, description]]) =>
      [name, new Option(`--${prefix}${flags}`, description).argParser(parseFilterValue)] as const,
  );
  command.optionsGroup('Many links, which pass every filter:');
  for (const [, option] of options) command.addOption(option);
  command.option('--all', 'every link, where no filter narrows them');

  return (named) => {
    const values = command.opts<Record<string, string | undefined>>();
    const given = options.flatMap(([name, option]) => {
      const value = values[option.attributeName()];
      return value === undefined ? [] : [[name, value] as const];
    });
    if (named.length > 0) {
      if (given.length > 0 || values.all) throw usageError('Name links or give filters, but not both.');
      return undefined;
    }
    if (!values.all && given.every(([name, value]) => name === 'owner' && value === '*')) {
      throw usageError(`Name a link, or choose many with a filter such as --${prefix}tag, or with --all.`);
    }
    return Object.fromEntries(given);
  };
}
