import type { Command } from 'commander';
import type { NewKey } from '../../../lambdas/api/types.js';
import { note } from '../../terminal/output.js';
import { formatTable } from '../../terminal/table.js';
import { pluralise } from '../../terminal/text.js';
import type { Session } from '../session.js';
import { examples, wholeNumber } from './arguments.js';

export function addKeys(program: Command, session: Session): void {
  const keys = program.command('keys').description('list, create and revoke API keys (admins only)');

  keys
    .command('list', { isDefault: true })
    .description('print all keys, without their secrets')
    .action(async () => {
      const list = await (await session.connect()).listKeys();
      const rows = list.keys.map((key) => [
        key.id,
        key.owner,
        key.role,
        key.creates_per_hour,
        key.created_at.slice(0, 10),
        key.revoked_at?.slice(0, 10) ?? null,
        key.name,
      ]);
      await session.show(
        list.keys,
        formatTable([['ID', 'OWNER', 'ROLE', 'PER HOUR', 'CREATED', 'REVOKED', 'NAME'], ...rows]),
      );
    });

  keys
    .command('create')
    .description('make a key, and print just its secret')
    .argument('<owner>', 'whose links the key makes and sees')
    .option('--name <text>', 'what the key is for')
    .option('--admin', 'let it act on all links, keys and reports')
    .option('--creates-per-hour <count>', "its limit (default: the service's; none for admins)", wholeNumber(1))
    .addHelpText('after', examples('keys create marketing --name newsletter --creates-per-hour 5000'))
    .action(async (owner: string, options: { name?: string; admin?: true; createsPerHour?: number }) => {
      const role = options.admin ? 'admin' : 'author';
      const body: NewKey = { owner, role, name: options.name, creates_per_hour: options.createsPerHour };
      const client = await session.connect();
      // Creating a key is not idempotent, so it is not retried. This read is, so it waits out any outage first.
      await client.listKeys();
      const issued = await client.createKey(body);
      await session.show(issued, [issued.key]);
      if (!session.json) note(`Key ${issued.id} for ${issued.owner}. Its secret is shown only this once.`);
    });

  keys
    .command('revoke')
    .description('stop a key from working; its links stay')
    .argument('<id>', 'from "shortlink keys list"')
    .action(async (id: string) => {
      await (await session.connect()).revokeKey(id);
      await session.show({ id, revoked: true }, [`Revoked ${id}. It stops working within 10 s.`]);
    });

  program
    .command('whoami')
    .description('print which service and key are in use')
    .action(async () => {
      const client = await session.connect();
      const me = await client.getMe();
      const limit = me.creates_per_hour === null ? 'no limit' : `${pluralise(me.creates_per_hour, 'create')} an hour`;
      const url = client.service.origin;
      await session.show({ url, ...me }, [`${me.owner} (${me.role}, key ${me.id}, ${limit}) at ${url}`]);
    });
}
