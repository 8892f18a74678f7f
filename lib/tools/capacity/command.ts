import { CommanderError, InvalidArgumentError, type Command } from 'commander';
import { webhookLimits } from '../../../lambdas/contract/webhooks.js';
import { createCommand } from '../../clients/cli/terminal/command.js';
import type { Io } from '../../clients/cli/terminal/terminal.js';
import { readDeployment } from './deployment.js';
import { formatEstimate, formatIdle } from './format.js';
import type { Traffic } from './load.js';
import { UnpricedError } from './prices.js';
import { synthesiseTemplates } from './templates.js';

type Settings = Readonly<Record<string, unknown>>;

interface Options extends Omit<Traffic, 'linksPerDay' | 'clicksPerLink'> {
  readonly linksPerDay?: number;
  readonly clicksPerLink?: number;
  readonly context?: Settings;
  readonly shards?: number;
  readonly streamRetentionHours?: number;
  readonly firewall?: true;
  readonly dax: boolean;
}

const MOST_CLICKS_A_DAY = 1e11;

/** Takes 100000000, 100,000,000, 100_000_000 and 1e8. */
const between = (min: number, max: number) => (typed: string) => {
  const value = Number(typed.replace(/(?<=\d)[,_](?=\d{3}(\D|$))/g, ''));
  if (value >= min && value <= max) return value;
  throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
};

const whole = (min: number, max: number) => (typed: string) => Math.ceil(between(min, max)(typed));

function addSetting(typed: string, earlier?: Settings): Settings {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(typed) ?? [];
  if (!name) throw new InvalidArgumentError('It must be name=value, such as dax=false.');
  return { ...earlier, [name.trim()]: value };
}

function estimate(options: Options, command: Command): string[] {
  const { linksPerDay, clicksPerLink, context, shards, streamRetentionHours, firewall, dax, ...traffic } = options;
  if ((linksPerDay === undefined) !== (clicksPerLink === undefined)) {
    command.error('error: give both --links-per-day and --clicks-per-link, or neither for the idle cost.');
  }
  if ((linksPerDay ?? 0) * (clicksPerLink ?? 0) * traffic.peak > MOST_CLICKS_A_DAY) {
    command.error('error: the model goes up to a peak of 100 billion clicks a day.');
  }
  const flags = Object.entries({ streamShards: shards, streamRetentionHours, firewall, dax: dax && undefined });
  const settings = { ...Object.fromEntries(flags.filter(([, value]) => value !== undefined)), ...context };
  const deployment = readDeployment(synthesiseTemplates(settings));
  if (linksPerDay === undefined || clicksPerLink === undefined) return formatIdle(deployment);
  return formatEstimate({ ...traffic, linksPerDay, clicksPerLink, ...deployment });
}

/** Runs `npm run capacity`, and returns its exit code. */
export function runCapacity(argv: readonly string[], io: Io): number {
  const command = createCommand('npm run capacity --', io)
    .description(
      'Model the load, the bill and the quotas of the deployment in cdk.json. Without traffic, its idle cost.',
    )
    .option('-c, --context <name=value>', 'a setting, as for cdk deploy; may be repeated', addSetting)
    .option('--links-per-day <count>', 'new links a day', between(0.01, 1e10))
    .option('--clicks-per-link <count>', "a link's clicks in its life, on average", between(0.01, 1e10))
    .option('--peak <ratio>', 'the peak rate over the average', between(1, 100), 2)
    .option('--active-days <days>', 'clicks go to the links of this many days', between(1, 3650), 30)
    .option('--edges <count>', 'edge caches', whole(1, 1000), 100)
    .option('--owners <count>', 'owners whose links are clicked', whole(1, 1e7), 100)
    .option(
      '--webhooks <count>',
      'webhooks for all events that an owner has, on average',
      between(0, webhookLimits.perOwner),
      0,
    )
    .option('--shards <count>', 'short for -c streamShards=<count>', whole(1, 10_000))
    .option('--stream-retention-hours <hours>', 'short for -c streamRetentionHours=<hours>', whole(24, 168))
    .option('--firewall', 'short for -c firewall=true')
    .option('--no-dax', 'short for -c dax=false');
  try {
    command.parse(argv, { from: 'user' });
    io.stdout.write(`${estimate(command.opts<Options>(), command).join('\n')}\n`);
    return 0;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode;
    if (!(error instanceof UnpricedError)) throw error;
    io.stderr.write(`error: ${error.message}\n`);
    return 1;
  }
}
