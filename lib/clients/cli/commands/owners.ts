import type { Command } from 'commander';
import { Owners } from '../../sdk/owners.js';
import { formatTable } from '../terminal/table.js';
import { runHandover, type HandoverOptions } from '../handover.js';
import type { Session } from '../session.js';
import { examples, yesOption } from './arguments.js';

export const addHandoverOptions = (command: Command): Command =>
  command
    .option('--new-owner', 'allow a new owner that has no key or link yet')
    .option('--even-if-shared', 'move the links although other keys or people still use the old owner')
    .option('--dry-run', 'check the owners, count the links and name those that could not move')
    .addOption(yesOption());

export function addOwners(program: Command, session: Session): void {
  program
    .command('owners')
    .description('print the known owners, and who can act for each (admins only)')
    .action(async () => {
      const known = await Owners.load(session.connect());
      const rows = known.list.owners.map(({ owner, has_links }) => [
        owner,
        has_links ? 'yes' : null,
        known.describeAccess(owner) ?? null,
      ]);
      await session.show(known.list.owners, formatTable([['OWNER', 'LINKS', 'IN USE BY'], ...rows]));
      if (!known.list.complete) session.note('There are too many owners to find all those that only have links.');
    });

  addHandoverOptions(program.command('handover'))
    .description("move all of an owner's links to another, deleted and blocked ones too (admins only)")
    .argument('<from>', 'the owner who is leaving')
    .argument('<to>', 'one of "shortlink owners"')
    .addHelpText('after', examples('handover ann marketing --dry-run', 'handover ann marketing'))
    .action(async (from: string, to: string, options: HandoverOptions) => {
      const owners = await Owners.load(session.connect());
      await runHandover(session, owners, { ...options, from: from.trim(), to: to.trim() });
    });
}
