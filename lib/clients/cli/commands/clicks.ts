import type { Command } from 'commander';
import { usageError } from '../terminal/errors.js';
import { linkArgument, type LinkArgument } from '../link-argument.js';
import type { Session } from '../session.js';
import { showClicks } from '../stats/click-list.js';
import { addClickOptions } from '../stats/options.js';
import { examples, wholeNumber } from './arguments.js';

interface ClicksOptions {
  readonly tag?: string;
  readonly owner?: string;
  readonly limit?: number;
  readonly csv?: true;
}

export function addClicks(program: Command, session: Session): void {
  const command = program
    .command('clicks')
    .description('list single clicks, the latest first')
    .addArgument(linkArgument('[link]'))
    .option('-n, --limit <count>', 'stop after this many', wholeNumber(1));
  const readRange = addClickOptions(command);
  command
    .addHelpText('after', examples('clicks sale --limit 20', 'clicks --tag spring --country DE --csv > clicks.csv'))
    .action(async (link: LinkArgument | undefined, { tag, owner, limit, csv }: ClicksOptions) => {
      if (csv && session.json) throw usageError('Give either --csv or --json.');
      if (link && (tag ?? owner)) throw usageError('--tag and --owner are for clicks without a link.');
      const range = readRange();
      const subject = link
        ? { link: (await session.resolve(link)).id }
        : { tag, owner: owner ?? (tag && (await session.loadWidestOwner())) };
      await showClicks(session, { ...range, ...subject }, { limit, csv });
    });
}
