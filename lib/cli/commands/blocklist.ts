import type { Command } from 'commander';
import { formatTable } from '../../terminal/table.js';
import type { Session } from '../session.js';

export function addBlocklist(program: Command, session: Session): void {
  const blocklist = program.command('blocklist').description('list, add and remove blocked domains (admins only)');

  blocklist
    .command('list', { isDefault: true })
    .description('print the blocked domains')
    .action(async () => {
      const { domains } = await (await session.connect()).getBlocklist();
      const rows = domains.map((entry) => [entry.domain, entry.added_at.slice(0, 10), entry.added_by, entry.reason]);
      await session.show(domains, formatTable([['DOMAIN', 'ADDED', 'BY', 'REASON'], ...rows]));
    });

  blocklist
    .command('add')
    .description('refuse new links to a domain, and take its links down')
    .argument('<domain>', 'it covers its subdomains')
    .option('--reason <text>', 'why')
    .action(async (domain: string, body: { reason?: string }) => {
      const entry = await (await session.connect()).blockDomain(domain.trim(), body);
      await session.show(entry, [`Blocked ${entry.domain} and its subdomains.`]);
    });

  blocklist
    .command('remove')
    .description('allow a domain again')
    .argument('<domain>', 'as "shortlink blocklist" prints it')
    .action(async (domain: string) => {
      await (await session.connect()).unblockDomain(domain.trim());
      await session.show({ domain, blocked: false }, [`${domain} is not on the blocklist now.`]);
    });
}
