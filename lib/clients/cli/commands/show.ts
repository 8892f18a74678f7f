import type { Command } from 'commander';
import type { HistoryPage } from '../../../../lambdas/api/types.js';
import { loadAllPages } from '../../sdk/paging.js';
import { nameActor } from '../../sdk/text.js';
import { formatMinute } from '../terminal/table.js';
import { formatLink } from '../format-link.js';
import { linkArgument, type LinkArgument } from '../link-argument.js';
import type { Session } from '../session.js';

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

const changeLines = ({ at, action, by, actor, reason, changes }: HistoryEntry): string[] => [
  `${formatMinute(at)}  ${action} by ${nameActor(actor, by)}${reason ? `: ${reason}` : ''}`,
  ...Object.entries(changes).map(
    ([field, { from, to }]) => `  ${field}: ${JSON.stringify(from ?? null)} → ${JSON.stringify(to ?? null)}`,
  ),
];

export function addHistory(program: Command, session: Session): void {
  program
    .command('history')
    .description('print who changed a link, and how')
    .addArgument(linkArgument())
    .action(async (argument: LinkArgument) => {
      const { client, id } = await session.resolve(argument);
      const changes = (await loadAllPages((query) => client.getHistory(id, query))).flatMap((page) => page.history);
      await session.show(changes, changes.flatMap(changeLines));
    });
}
