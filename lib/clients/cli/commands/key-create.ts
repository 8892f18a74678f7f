import { Option, type Command } from 'commander';
import { roles, type Role } from '../../../../lambdas/contract/permissions.js';
import { formatMinute } from '../terminal/table.js';
import { findOwnerWarning } from '../owner-input.js';
import type { Session } from '../session.js';
import { examples, wholeNumber } from './arguments.js';

interface Options {
  readonly name?: string;
  readonly role?: Role;
  readonly expires?: string;
  readonly createsPerHour?: number;
}

export function addKeyCreate(keys: Command, session: Session): void {
  keys
    .command('create')
    .description('make a key, and print just its secret')
    .argument('[owner]', 'whose links the key makes and sees; only an admin must name it')
    .option('--name <text>', 'what the key is for')
    .addOption(
      new Option(
        '--role <role>',
        'a viewer only reads, and an admin can do everything (default: author, or yours if weaker)',
      ).choices(roles),
    )
    .option('--expires <when>', 'a date (its end in UTC), or a time such as 2031-01-01T09:00+01:00')
    .option('--creates-per-hour <count>', "its limit (default: the service's; none for admins)", wholeNumber(1))
    .addHelpText(
      'after',
      examples(
        'keys create marketing --name newsletter --creates-per-hour 5000',
        'keys create marketing --role viewer --expires 2031-06-30',
      ),
    )
    .action(async (owner: string | undefined, { name, role, expires, createsPerHour }: Options) => {
      const client = session.connect();
      // Creating a key is not idempotent, so it is not retried. This read is, so it waits out any outage first.
      await client.listKeys();
      const warning = owner && (await findOwnerWarning(session, owner, { isGettingKey: true }));
      const issued = await client.createKey({
        owner,
        name,
        role,
        expires_at: expires,
        creates_per_hour: createsPerHour,
      });
      await session.show(issued, [issued.key]);
      const until = issued.expires_at ? `, until ${formatMinute(issued.expires_at)}` : '';
      session.advise(`Key ${issued.id} for ${issued.owner}${until}. Its secret is shown only this once.`, warning);
    });
}
