import { InvalidArgumentError, type Command } from 'commander';
import type { Link, Ruling } from '../../../../lambdas/api/types.js';
import { formatStatus } from '../format-link.js';
import { linkArgument, type LinkArgument } from '../link-argument.js';
import { MARK_LENGTH, moderateAsSeen } from '../report-mark.js';
import type { Session } from '../session.js';

const rulings: [command: string, state: Ruling['state'], description: string][] = [
  ['dismiss', 'dismissed', "close a link's reports, and leave it as it is"],
  ['block', 'blocked', 'take a link down so that its owner cannot undo it'],
  ['flag', 'flagged', 'put a warning page before a link'],
  ['clear', 'clear', 'lift a block or flag, and exempt the URL from the blocklist and the rescan'],
];

const CLEAR_HELP = `
The exemption lasts until the link's URL is changed, and holds for domains that
are blocked later. To close a false report, use "shortlink dismiss".`;

function parseMark(text: string): string {
  const mark = text.trim().toLowerCase();
  if (mark.length === MARK_LENGTH && /^[\da-f]+$/.test(mark)) return mark;
  throw new InvalidArgumentError('It must be the mark that "shortlink reports" prints for the link.');
}

function formatOutcome(state: Ruling['state'], link: Link): string[] {
  const status = `${link.short_url} is ${formatStatus(link)}.`;
  if (state === 'dismissed') return [`Dismissed. ${status}`];
  if (state === 'flagged' && link.statuses.includes('blocked')) {
    return [status, 'The blocklist or Web Risk lists its URL, and a flag does not lift that.'];
  }
  return [status];
}

export function addModeration(program: Command, session: Session): void {
  for (const [name, state, description] of rulings) {
    const command = program.command(name).description(`${description} (admins only)`).addArgument(linkArgument());
    if (state !== 'dismissed') command.requiredOption('--reason <text>', "kept in the link's history");
    if (state === 'clear') command.addHelpText('after', CLEAR_HELP);
    command
      .option(
        '--seen <mark>',
        'from "shortlink reports": refuse if the link has changed since, and leave newer reports open',
        parseMark,
      )
      .action(async (argument: LinkArgument, { reason, seen }: { reason?: string; seen?: string }) => {
        const { client, id } = await session.resolve(argument);
        const ruling = { state, reason };
        const link = await (seen ? moderateAsSeen(client, id, ruling, seen) : client.moderateLink(id, ruling));
        await session.show(link, formatOutcome(state, link));
      });
  }
}
