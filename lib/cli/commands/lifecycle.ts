import type { Command } from 'commander';
import { usageError } from '../../terminal/errors.js';
import type { Session } from '../session.js';
import { linkArgument } from './arguments.js';

export function addDelete(program: Command, session: Session): void {
  program
    .command('delete')
    .description('take a link down; it can be restored, and no one else gets its code')
    .addArgument(linkArgument())
    .option('--erase', 'also remove its URL, stats and history for good (admins only; needs --yes)')
    .option('--yes', 'confirm --erase')
    .action(async (code: string, { erase, yes }: { erase?: true; yes?: true }) => {
      if (erase && !yes) throw usageError(`Erasing ${code} cannot be undone. Add --yes to go ahead.`);
      const client = await session.connect();
      await (erase ? client.eraseLink(code) : client.deleteLink(code));
      const line = erase ? `Erased ${code}.` : `Deleted ${code}. "shortlink restore" brings it back.`;
      await session.show({ code, status: erase ? 'erased' : 'deleted' }, [line]);
    });
}

export function addRestore(program: Command, session: Session): void {
  program
    .command('restore')
    .description('undo a delete')
    .addArgument(linkArgument())
    .action(async (code: string) => {
      const link = await (await session.connect()).restoreLink(code);
      await session.show(link, [`Restored ${link.short_url}. It is ${link.status}.`]);
    });
}
