import { Option, type Command } from 'commander';
import { limits } from '../../../../lambdas/contract/limits.js';
import type { StatsRange } from '../../sdk/api-client.js';
import { usageError } from '../terminal/errors.js';
import { linkArgument, type LinkArgument } from '../link-argument.js';
import type { Session } from '../session.js';
import { limitToLast, parsePeriod } from '../stats/period.js';
import { showLinkStats, showOwnerStats, showTagStats, type StatsRequest } from '../stats/show.js';
import { examples, notBlank, wholeNumber } from './arguments.js';

type StatsOptions = StatsRange & Omit<StatsRequest, 'range'> & { tag?: string; last?: number; hourly?: true };

export function addStats(program: Command, session: Session): void {
  program
    .command('stats')
    .description('chart the clicks of all your links, of one, or of those with a tag')
    .addArgument(linkArgument('[link]'))
    .option('-t, --tag <tag>', "add up a campaign's links", notBlank)
    .option(
      '--owner <name>',
      "admins only: this owner's links, or '*' for everyone's, the default with --tag",
      notBlank,
    )
    .addOption(
      new Option('--top [count]', 'list just the most clicked links')
        .preset('10')
        .argParser(wholeNumber(1, limits.topLinks)),
    )
    .addOption(
      new Option('--last <period>', 'days or weeks ending today, such as 7d or 2w')
        .argParser(parsePeriod)
        .conflicts('from'),
    )
    .option('--from <date>', 'the first day (default: 30 days in all)')
    .option('--to <date>', 'the last day (default: today)')
    .option('--tz <zone>', 'an IANA time zone (default: UTC)')
    .option('--hourly', 'by hour, for up to 31 days')
    .option('--csv', 'print CSV')
    .addHelpText(
      'after',
      examples('stats --top --last 7d', 'stats sale --tz Europe/Berlin', 'stats --tag spring --csv > spring.csv'),
    )
    .action((link: LinkArgument | undefined, { tag, owner, top, last, hourly, csv, ...days }: StatsOptions) => {
      if (csv && session.json) throw usageError('Give either --csv or --json.');
      if (link && (tag ?? owner ?? top)) throw usageError('--tag, --owner and --top are for stats without a link.');
      const range = { ...(last ? limitToLast(last, days) : days), interval: hourly && 'hour' };
      const request = { range, owner, top, csv };
      if (link) return showLinkStats(session, link, request);
      return tag ? showTagStats(session, tag, request) : showOwnerStats(session, request);
    });
}
