import { Command, InvalidArgumentError } from 'commander';
import { formatEstimate } from './format.js';
import type { Scenario } from './load.js';

/** The simulation's time grows with the rate of the most clicked link. */
const MOST_CLICKS_A_DAY = 1e11;

/** Takes 100000000, 100,000,000, 100_000_000 and 1e8. */
const between = (min: number, max: number) => (typed: string) => {
  const value = Number(typed.replace(/(?<=\d)[,_](?=\d{3}(\D|$))/g, ''));
  if (value >= min && value <= max) return value;
  throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
};

const whole = (max: number) => (typed: string) => Math.ceil(between(1, max)(typed));

export function run(): void {
  const command = new Command('npm run capacity --')
    .description('Model the load, the bill and the quotas of a deployment.')
    .requiredOption('--links-per-day <count>', 'new links a day', between(0.01, 1e10))
    .requiredOption('--clicks-per-link <count>', "a link's clicks in its life, on average", between(0.01, 1e10))
    .option('--peak <ratio>', 'the peak rate over the average', between(1, 100), 2)
    .option('--active-days <days>', 'clicks go to the links of this many days', between(1, 3650), 30)
    .option('--edges <count>', 'edge caches', whole(1000), 100)
    .option('--owners <count>', 'owners whose links are clicked', whole(1e7), 100)
    .option('--shards <count>', 'provisioned shards (default: an on-demand stream)', whole(10_000))
    .option('--stream-retention-hours <hours>', 'how long the stream keeps its lines', between(24, 168), 24)
    .option('--firewall', 'add the firewall')
    .option('--no-dax', 'leave DAX out')
    .parse();
  const scenario = command.opts<Scenario>();
  if (scenario.linksPerDay * scenario.clicksPerLink * scenario.peak > MOST_CLICKS_A_DAY) {
    command.error('error: the model goes up to a peak of 100 billion clicks a day.');
  }
  console.log(formatEstimate(scenario).join('\n'));
}
