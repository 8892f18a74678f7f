import type { Command } from 'commander';
import type { BlockedDomain } from '../../../../lambdas/api/types.js';
import { describeStillBlocked, findListedParent, findWwwParent, parseTypedDomain } from '../../sdk/blocklist.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { nameActor } from '../../sdk/text.js';
import { formatTable } from '../terminal/table.js';
import { pluralise } from '../terminal/text.js';
import type { Session } from '../session.js';

function formatLeftUp({ domain, left_up: ids }: BlockedDomain): string[] {
  if (ids.length === 0) return [];
  const cause = `because an admin cleared ${ids.length === 1 ? 'it' : 'them'}`;
  return [`${pluralise(ids.length, 'link')} to ${domain} left up, ${cause}: ${ids.map(describeLinkId).join(' ')}`];
}

async function lookUp(session: Session, typed: string) {
  const domain = parseTypedDomain(typed);
  const client = session.connect();
  const { domains } = await client.getBlocklist();
  return { client, domains, domain, listed: domains.find((entry) => entry.domain === domain) };
}

export function addBlocklist(program: Command, session: Session): void {
  const blocklist = program.command('blocklist').description('list, add and remove blocked domains (admins only)');

  blocklist
    .command('list', { isDefault: true })
    .description('print the blocked domains')
    .action(async () => {
      const { domains } = await session.connect().getBlocklist();
      const rows = domains.map((entry) => [
        entry.domain,
        entry.added_at.slice(0, 10),
        nameActor(entry.actor, entry.added_by),
        entry.reason,
      ]);
      await session.show(domains, formatTable([['DOMAIN', 'ADDED', 'BY', 'REASON'], ...rows]));
      // On standard error, so that each line of the table is still one domain.
      session.advise(...domains.flatMap(formatLeftUp));
    });

  blocklist
    .command('add')
    .description('refuse new links to a domain, and take down its links but for those that were cleared')
    .argument('<domain>', 'a name or a URL; it covers its subdomains')
    .option('--reason <text>', 'why')
    .action(async (typed: string, { reason }: { reason?: string }) => {
      const { client, domains, domain, listed } = await lookUp(session, typed);
      const entry = await client.blockDomain(domain, { reason });
      const outcome = listed
        ? `${entry.domain} was already blocked${entry.reason ? `: ${entry.reason}` : '.'}`
        : `Blocked ${entry.domain} and its subdomains.`;
      await session.show(entry, [outcome, ...formatLeftUp(entry)]);
      const wider = !findListedParent(domains, entry.domain) && findWwwParent(entry.domain);
      if (wider) session.advise(`That does not cover ${wider}. To block all of it: shortlink blocklist add ${wider}`);
    });

  blocklist
    .command('remove')
    .description('allow a domain again')
    .argument('<domain>', 'as "shortlink blocklist" prints it')
    .action(async (typed: string) => {
      const { client, domains, domain, listed } = await lookUp(session, typed);
      await client.unblockDomain(domain);
      const outcome = listed ? `${domain} is not on the blocklist now.` : `${domain} was not on the blocklist.`;
      const stillBlocked = describeStillBlocked(domains, domain);
      await session.show(
        { domain, blocked: false, listed_parent: findListedParent(domains, domain) ?? null },
        stillBlocked ? [outcome, stillBlocked] : [outcome],
      );
    });
}
