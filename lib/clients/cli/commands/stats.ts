import { Option, type Command } from 'commander';
import { limits } from '../../../../lambdas/contract/limits.js';
import { usageError } from '../terminal/errors.js';
import { linkArgument, type LinkArgument } from '../link-argument.js';
import type { Session } from '../session.js';
import { addClickOptions } from '../stats/options.js';
import { showLinkStats, showOwnerStats, showTagStats, type StatsRequest } from '../stats/show.js';
import { examples, wholeNumber } from './arguments.js';

type StatsOptions = Omit<StatsRequest, 'range'> & { tag?: string; hourly?: true; compare?: true };

export function addStats(program: Command, session: Session): void {
  const command = program
    .command('stats')
    .description('chart the clicks of all your links, of one, or of those with a tag')
    .addArgument(linkArgument('[link]'))
    .addOption(
      new Option('--top [count]', 'list just the most clicked links')
        .preset('10')
        .argParser(wholeNumber(1, limits.topLinks)),
    )
    .option('--hourly', 'by hour, for up to 31 days')
    .option('--compare', 'compare with as many days just before');
  const readRange = addClickOptions(command);
  command
    .addHelpText(
      'after',
      examples(
        'stats --top --last 7d --compare',
        'stats sale --country Germany --device mobile --tz Europe/Berlin',
        'stats --tag spring --csv > spring.csv',
      ),
    )
    .action((link: LinkArgument | undefined, { tag, owner, top, hourly, compare, csv }: StatsOptions) => {
      if (csv && session.json) throw usageError('Give either --csv or --json.');
      if (link && (tag ?? owner ?? top)) throw usageError('--tag, --owner and --top are for stats without a link.');
      const range = { ...readRange(), interval: hourly && 'hour', compare: compare && 'true' };
      const request = { range, owner, top, csv };
      if (link) return showLinkStats(session, link, request);
      return tag ? showTagStats(session, tag, request) : showOwnerStats(session, request);
    });
}
