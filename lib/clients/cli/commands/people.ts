import type { Command } from 'commander';
import type { Removal } from '../../../../lambdas/api/types.js';
import { webhookLimits } from '../../../../lambdas/contract/webhooks.js';
import { exitCodes } from '../terminal/errors.js';
import { pluralise } from '../terminal/text.js';
import { formatKeys } from '../format-keys.js';
import { formatShares } from '../format-shares.js';
import { formatWebhookTable } from '../format-webhook.js';
import type { Session } from '../session.js';
import { examples } from './arguments.js';

const section = <Item>(items: Item[], heading: string, format: (items: Item[]) => string[]): string[] =>
  items.length === 0 ? [] : ['', heading, ...format(items)];

function formatRemoval(removal: Removal): string[] {
  const { person, known, ended_keys, paused_webhooks, ended_shares, issued_keys, unknown_webhooks } = removal;
  const sessions = ended_keys.filter(({ session }) => session).length;
  const ended = `${pluralise(sessions, 'session')} and ${pluralise(ended_keys.length - sessions, 'personal key')}`;
  return [
    known
      ? `Ended ${ended} of ${person}. Remove them at your sign-in provider too, or they can sign in again.`
      : `No sign-in, key or webhook here has the address ${person}. Check its spelling.`,
    ...section(
      paused_webhooks,
      `Paused, because they set the URL. Events wait ${webhookLimits.keptDays} days for "shortlink webhooks edit" or "resume":`,
      formatWebhookTable,
    ),
    ...section(
      ended_shares,
      'Ended, because they shared these reports. Share again any that is still needed:',
      formatShares,
    ),
    ...section(issued_keys, 'Still working. They issued these keys, and may have kept a copy:', formatKeys),
    ...section(
      unknown_webhooks,
      'Left as they are. Check these URLs, since it is not known who set them:',
      formatWebhookTable,
    ),
  ];
}

export function addPeople(program: Command, session: Session): void {
  program
    .command('people')
    .description('remove someone who has left (admins only)')
    .command('remove')
    .description("end a person's sessions, personal keys and shares, and pause their webhooks; their links stay")
    .argument('<email>', 'the address that they sign in with')
    .addHelpText('after', examples('people remove kim@example.com'))
    .action(async (email: string) => {
      const removal = await session.connect().removePerson(email);
      await session.show(removal, formatRemoval(removal));
      if (!removal.known) session.exitCode = exitCodes.failed;
    });
}
