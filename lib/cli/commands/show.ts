import type { Command } from 'commander';
import type { HistoryPage, Link } from '../../../lambdas/api/types.js';
import { formatMinute, formatTable } from '../../terminal/table.js';
import { formatCount } from '../../terminal/text.js';
import { pages } from '../service/links.js';
import type { Session } from '../session.js';
import { linkArgument } from './arguments.js';

export const formatLink = (link: Link): string[] =>
  formatTable([
    ['Short URL', link.short_url],
    ['Destination', link.url],
    ['Title', link.title],
    ['Tags', link.tags.join(', ') || null],
    ['Status', link.status],
    ['Clicks', formatCount(link.clicks)],
    ['Redirect', `${link.redirect_status}${link.forward_query ? ", with the visitor's query" : ''}`],
    ['Expires', link.expires_at ? formatMinute(link.expires_at) : 'never'],
    ['Owner', link.owner],
    ['Created', formatMinute(link.created_at)],
    ['Updated', formatMinute(link.updated_at)],
  ]);

export function addShow(program: Command, session: Session): void {
  program
    .command('show')
    .description('print one link')
    .addArgument(linkArgument())
    .action(async (code: string) => {
      const link = await (await session.connect()).json<Link>('GET', `/links/${code}`);
      await session.show(link, formatLink(link));
    });
}

type HistoryEntry = HistoryPage['history'][number];

const changeLines = ({ at, action, by, reason, changes }: HistoryEntry): string[] => [
  `${formatMinute(at)}  ${action} by ${by}${reason ? `: ${reason}` : ''}`,
  ...Object.entries(changes).map(
    ([field, { from, to }]) => `  ${field}: ${JSON.stringify(from ?? null)} → ${JSON.stringify(to ?? null)}`,
  ),
];

export function addHistory(program: Command, session: Session): void {
  program
    .command('history')
    .description('print who changed a link, and how')
    .addArgument(linkArgument())
    .action(async (code: string) => {
      const changes: HistoryEntry[] = [];
      for await (const page of pages<HistoryPage>(await session.connect(), `/links/${code}/history`)) {
        changes.push(...page.history);
      }
      await session.show(changes, changes.flatMap(changeLines));
    });
}
