import type { Command } from 'commander';
import type { HistoryPage } from '../../../../lambdas/api/types.js';
import { loadAllPages } from '../../sdk/paging.js';
import { nameActor } from '../../sdk/text.js';
import { exitCodes } from '../terminal/errors.js';
import { formatMinute } from '../terminal/table.js';
import { formatLink } from '../format-link.js';
import { describeLeftAlone } from '../jobs/format.js';
import { linkArgument, type LinkArgument } from '../link-argument.js';
import type { Session } from '../session.js';
import { examples, wholeNumber } from './arguments.js';

export function addShow(program: Command, session: Session): void {
  program
    .command('show')
    .description('print one link')
    .addArgument(linkArgument())
    .action(async (argument: LinkArgument) => {
      const { client, id } = await session.resolve(argument);
      const link = await client.getLink(id);
      await session.show(link, formatLink(link));
    });
}

type HistoryEntry = HistoryPage['history'][number];

const changeLines = ({ at, action, by, actor, reason, changes, version, job_id }: HistoryEntry): string[] => [
  `${formatMinute(at)}  ${action} by ${nameActor(actor, by)}${reason ? `: ${reason}` : ''}` +
    `  [version ${version}${job_id ? `, job ${job_id}` : ''}]`,
  ...Object.entries(changes).map(
    ([field, { from, to }]) => `  ${field}: ${JSON.stringify(from ?? null)} → ${JSON.stringify(to ?? null)}`,
  ),
];

async function undoChange(session: Session, argument: LinkArgument, version: number): Promise<void> {
  const { client, id } = await session.resolve(argument);
  const undone = await client.undoChange(id, version);
  const { link, conflicts } = undone;
  await session.show(undone, [...formatLink(link), ...(conflicts.length > 0 ? [describeLeftAlone(conflicts)] : [])]);
  if (conflicts.length > 0) session.exitCode = exitCodes.failed;
}

export function addHistory(program: Command, session: Session): void {
  program
    .command('history')
    .description('print who changed a link and how, or undo one of those changes')
    .addArgument(linkArgument())
    .option('--undo <version>', 'take back the change that made this version', wholeNumber(1))
    .addHelpText('after', examples('history sale', 'history sale --undo 3'))
    .action(async (argument: LinkArgument, { undo }: { undo?: number }) => {
      if (undo) return undoChange(session, argument, undo);
      const { client, id } = await session.resolve(argument);
      const changes = (await loadAllPages((query) => client.getHistory(id, query))).flatMap((page) => page.history);
      await session.show(changes, changes.flatMap(changeLines));
    });
}
