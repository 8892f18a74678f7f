// The options with which `stats` and `clicks` choose their clicks.
import { Option, type Command } from 'commander';
import { breakdowns, type ClickNames } from '../../../../lambdas/contract/breakdowns.js';
import type { StatsRange } from '../../sdk/api-client.js';
import { notBlank, repeated } from '../commands/arguments.js';
import { limitToLast, parsePeriod } from './period.js';

const FILTER_HELP: ClickNames = {
  country: 'such as DE or Germany',
  city: 'such as Paris',
  referrer: 'a site such as t.co, or "direct"',
  browser: 'such as Safari',
  system: 'such as iOS',
  device: 'mobile, tablet or desktop',
  variant: "a rule or a split's variant",
};

type Options = Pick<StatsRange, 'from' | 'to' | 'tz' | keyof ClickNames> & { last?: number; qr?: boolean };

/** Returns a function that gives the period and the filters, once the command line has been read. */
export function addClickOptions(command: Command): () => StatsRange {
  command
    .option('-t, --tag <tag>', "a campaign's links", notBlank)
    .option(
      '--owner <name>',
      "admins only: this owner's links, or '*' for everyone's, the default with --tag",
      notBlank,
    )
    .addOption(
      new Option('--last <period>', 'days or weeks ending today, such as 7d or 2w')
        .argParser(parsePeriod)
        .conflicts('from'),
    )
    .option('--from <date>', 'the first day (default: 30 days in all)')
    .option('--to <date>', 'the last day (default: today)')
    .option('--tz <zone>', 'an IANA time zone (default: UTC)')
    .option('--csv', 'print CSV')
    .optionsGroup('Filters (repeat one to match any of its values):');
  for (const { name } of breakdowns) {
    command.option(`--${name} <name>`, FILTER_HELP[name], (text, earlier?: string[]) =>
      repeated(notBlank(text), earlier),
    );
  }
  command.option('--qr', 'only scans of a tracked QR code').option('--no-qr', 'only other clicks');

  return () => {
    const options = command.opts<Options>();
    const { from, to, tz, last, qr } = options;
    return {
      ...(last ? limitToLast(last, { to, tz }) : { from, to, tz }),
      ...Object.fromEntries(breakdowns.map(({ name }) => [name, options[name]])),
      qr: qr === undefined ? undefined : [String(qr)],
    };
  };
}
