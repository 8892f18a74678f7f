import type { Command } from 'commander';
import { formatTable } from '../terminal/table.js';
import type { Session } from '../session.js';

const yesOrNo = (value: boolean | undefined): string => (value ? 'yes' : 'no');

export function addDomains(program: Command, session: Session): void {
  program
    .command('domains')
    .description('print the domains that links can have')
    .action(async () => {
      const { domains } = await session.connect().listDomains();
      const rows = domains.map((domain) => [domain.name, yesOrNo(domain.default), yesOrNo(domain.ignore_case)]);
      await session.show(domains, formatTable([['DOMAIN', 'DEFAULT', 'IGNORES CASE'], ...rows]));
    });
}
