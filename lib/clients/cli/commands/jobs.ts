import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import type { Job, JobResult } from '../../../../lambdas/api/types.js';
import { isUnfinished, jobLimits, jobOutcomes } from '../../../../lambdas/contract/jobs.js';
import { summariseJob } from '../../sdk/job-words.js';
import { readResults } from '../../sdk/jobs.js';
import { paginate } from '../../sdk/paging.js';
import { JsonArray } from '../terminal/json.js';
import { confirmAndRun, type ConfirmOptions } from '../jobs/confirm.js';
import { describeAttaching, followJob } from '../jobs/follow.js';
import { formatJob, formatJobs, formatResult } from '../jobs/format.js';
import { describeUndoing, showJob } from '../jobs/report.js';
import type { Session } from '../session.js';
import { dryRunOption, examples, notBlank, wholeNumber, yesOption } from './arguments.js';

const jobArgument = (): Argument =>
  new Argument('<job>', 'its id, from "shortlink jobs"').argParser((text) => {
    // These would reach another route.
    if (/^\.*$/.test(text.trim())) throw new InvalidArgumentError("It must be a job's id.");
    return text.trim();
  });

interface ListOptions {
  readonly owner?: string;
  readonly limit?: number;
  readonly dryRuns?: true;
}

async function listJobs(session: Session, { owner, limit = Infinity, dryRuns }: ListOptions): Promise<void> {
  const jobs: Job[] = [];
  const query = { owner, dry_run: dryRuns ?? false };
  for await (const page of paginate((paging) => session.connect().listJobs({ ...query, ...paging }))) {
    if (jobs.push(...page.jobs.slice(0, limit - jobs.length)) >= limit) break;
  }
  await session.show(jobs, jobs.length > 0 ? formatJobs(jobs) : []);
  if (jobs.length === 0) session.advise(`No jobs in the last ${jobLimits.days} days.`);
}

async function listResults(session: Session, id: string, outcome?: JobResult['outcome']): Promise<void> {
  const client = session.connect();
  const job = await client.getJob(id);
  const array = new JsonArray(session);
  for await (const result of readResults(client, id, { outcome })) {
    await (session.json ? array.add(result) : session.print(formatResult(job, result)));
    if (session.isOutputClosed) break;
  }
  if (session.json) await array.end('\n');
  session.advise(summariseJob(job), isUnfinished(job.status) && 'The job is still running.');
}

export function addJobs(program: Command, session: Session): void {
  const jobs = program
    .command('jobs')
    .description('list, watch and cancel the jobs that change many links')
    .addHelpText('after', examples('jobs', 'jobs attach JOB', 'jobs results JOB --outcome failed'));
  const addJobCommand = (name: string, description: string) =>
    jobs.command(name).description(description).addArgument(jobArgument());

  jobs
    .command('list', { isDefault: true })
    .description(`print the jobs of the last ${jobLimits.days} days, newest first, and who ran each`)
    .option('--owner <name>', "this owner's jobs, or '*' for everyone's (admins only)", notBlank)
    .option('--dry-runs', 'print the dry runs in place of the jobs')
    .option('-n, --limit <count>', 'stop after this many', wholeNumber(1))
    .action((options: ListOptions) => listJobs(session, options));

  addJobCommand('show', 'print a job as it is now').action(async (id: string) => {
    const job = await session.connect().getJob(id);
    await session.show(job, formatJob(job));
    session.advise(...(isUnfinished(job.status) ? describeAttaching(job) : [describeUndoing(job)]));
  });

  addJobCommand('attach', "show a job's progress until it ends, and then what it did").action(async (id: string) => {
    await showJob(session, await followJob(session, await session.connect().getJob(id)));
  });

  addJobCommand('results', 'print what a job did to each link, with old and new values')
    .addOption(new Option('--outcome <outcome>', 'only these links').choices(jobOutcomes))
    .action((id: string, { outcome }: { outcome?: JobResult['outcome'] }) => listResults(session, id, outcome));

  addJobCommand('cancel', 'stop a job; what it has changed stays, and can be undone').action(async (id: string) => {
    // The worker finishes the links that it has begun, so the counts are final only afterwards.
    const job = await followJob(session, await session.connect().cancelJob(id));
    const state = job.status === 'cancelled' ? 'The job is cancelled.' : 'The job had already ended.';
    await session.show(job, [`${state} ${summariseJob(job)}`]);
    session.advise(describeUndoing(job));
  });
}

export function addUndo(program: Command, session: Session): void {
  program
    .command('undo')
    .description('take back a job, and leave alone what someone has changed since')
    .addArgument(jobArgument())
    .addOption(dryRunOption())
    .addOption(yesOption())
    .addHelpText('after', examples('undo JOB --dry-run', 'undo JOB', 'history sale --undo 3'))
    .action(async (id: string, options: ConfirmOptions) => {
      const client = session.connect();
      await confirmAndRun(session, 'undo', (dry_run, key) => client.undoJob(id, { dry_run }, key), options);
    });
}
