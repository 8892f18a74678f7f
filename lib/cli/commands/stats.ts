import type { Command } from 'commander';
import type { StatsRange } from '../../client/api-client.js';
import { usageError } from '../../terminal/errors.js';
import type { Session } from '../session.js';
import { loadCampaignStats } from '../stats/campaign.js';
import { formatStats } from '../stats/format.js';
import { examples, linkArgument } from './arguments.js';

type StatsOptions = StatsRange & { tag?: string; owner?: string; hourly?: true };

export function addStats(program: Command, session: Session): void {
  program
    .command('stats')
    .description('chart the clicks of a link, or of all links with a tag')
    .addArgument(linkArgument('[link]'))
    .option('-t, --tag <tag>', "add up a campaign's links")
    .option('--owner <name>', "with --tag: only this owner's links (default for admins: everyone's)")
    .option('--from <date>', 'the first day (default: 30 days in all)')
    .option('--to <date>', 'the last day (default: today)')
    .option('--tz <zone>', 'an IANA time zone (default: UTC)')
    .option('--hourly', 'by hour, for up to 31 days')
    .addHelpText('after', examples('stats sale --tz Europe/Berlin', 'stats --tag spring --from 2031-03-01'))
    .action(async (code: string | undefined, { tag, owner, hourly, ...days }: StatsOptions) => {
      const subject = code ?? tag;
      if (!subject || (code && (tag ?? owner))) throw usageError('Give either a link or --tag.');
      const client = await session.connect();
      const range = { ...days, interval: hourly && 'hour' };
      const stats = code
        ? await client.getStats(code, range)
        : await loadCampaignStats(client, subject, owner ?? (await session.loadWidestOwner()), range);
      await session.show(stats, formatStats(stats));
    });
}
