import type { Command } from 'commander';
import type { ReportPage, Ruling } from '../../../lambdas/api/types.js';
import { paginate } from '../../client/paging.js';
import { formatMinute } from '../../terminal/table.js';
import { pluralise } from '../../terminal/text.js';
import type { Session } from '../session.js';
import { linkArgument } from './arguments.js';

const rulings: [command: string, state: Ruling['state'], description: string][] = [
  ['block', 'blocked', 'take a link down so that its owner cannot undo it'],
  ['flag', 'flagged', 'put a warning page before a link'],
  ['clear', 'clear', 'rule a link harmless, lifting a block or flag'],
];

type Reported = ReportPage['reports'][number];

const reportLines = (link: Reported): string[] => [
  `${link.code} (${link.status}, by ${link.owner}, ${pluralise(link.count, 'report')})  ${link.url}`,
  ...link.reasons.map(({ at, reason }) => `  ${formatMinute(at)}  ${reason}`),
];

export function addModeration(program: Command, session: Session): void {
  program
    .command('report')
    .description('report a harmful link to the admins')
    .addArgument(linkArgument())
    .requiredOption('--reason <text>', 'what is wrong with it')
    .action(async (link: string, { reason }: { reason: string }) => {
      const client = await session.connect();
      const receipt = await client.reportLink({ link, reason });
      await session.show(receipt, [receipt.message]);
    });

  program
    .command('reports')
    .description('print the open reports (admins only)')
    .action(async () => {
      const reported: Reported[] = [];
      const client = await session.connect();
      for await (const page of paginate((query) => client.listReports(query))) reported.push(...page.reports);
      await session.show(reported, reported.length > 0 ? reported.flatMap(reportLines) : ['No open reports.']);
    });

  for (const [name, state, description] of rulings) {
    program
      .command(name)
      .description(`${description} (admins only)`)
      .addArgument(linkArgument())
      .requiredOption('--reason <text>', "kept in the link's history")
      .action(async (code: string, { reason }: { reason: string }) => {
        const client = await session.connect();
        const link = await client.moderateLink(code, { state, reason });
        await session.show(link, [`${link.short_url} is ${link.status}.`]);
      });
  }
}
