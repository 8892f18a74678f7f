import type { Command } from 'commander';
import { isActive, listWebhooksOfKey } from '../../sdk/keys.js';
import { Owners } from '../../sdk/owners.js';
import { usageError } from '../terminal/errors.js';
import { pluralise, quote } from '../terminal/text.js';
import { formatKeys, formatMe, formatSessions } from '../format-keys.js';
import { describePause } from '../format-webhook.js';
import { runHandover, type HandoverOptions } from '../handover.js';
import type { Session } from '../session.js';
import { examples } from './arguments.js';
import { addKeyCreate } from './key-create.js';
import { addHandoverOptions, addOwners } from './owners.js';

async function revokeAndHandOver(session: Session, id: string, to: string, options: HandoverOptions): Promise<void> {
  const client = session.connect();
  const owners = await Owners.load(client);
  const key = owners.keys.find((candidate) => candidate.id === id);
  if (!key) throw usageError(`No key has the id ${quote(id)}. See "shortlink keys list".`);
  if (id === (await client.getMe()).id) {
    throw usageError("That is the key in use, which could move nothing once revoked. Use another admin's key.");
  }
  await runHandover(session, owners, { ...options, from: key.owner, to, revoke: id });
}

async function revokeKey(session: Session, id: string, keepWebhooks = false): Promise<void> {
  const client = session.connect();
  // First, since the key may be the one in use.
  const paused = keepWebhooks ? [] : await listWebhooksOfKey(client, await client.getMe(), id);
  await client.revokeKey(id, { keepWebhooks });
  await session.show({ id, revoked: true, paused_webhooks: paused.map((webhook) => webhook.id) }, [
    `Revoked ${id}. It stops working within 10 s.`,
    ...paused.map(describePause),
  ]);
}

export function addKeys(program: Command, session: Session): void {
  const keys = program
    .command('keys')
    .description("list, create and revoke API keys (anyone's for admins; your own after a login)");
  const loadKeys = async () => (await session.connect().listKeys()).keys;

  keys
    .command('list', { isDefault: true })
    .description('print all keys, without their secrets')
    .action(async () => {
      const all = await loadKeys();
      const issued = all.filter((key) => !key.session);
      await session.show(issued, formatKeys(issued));
      const open = all.filter((key) => key.session && isActive(key)).length;
      if (open > 0) session.advise(`"shortlink keys sessions" lists ${pluralise(open, 'session')}.`);
    });

  keys
    .command('sessions')
    .description('print who is signed in; "keys revoke" ends a session')
    .action(async () => {
      const sessions = (await loadKeys()).filter((key) => key.session && isActive(key));
      await session.show(sessions, formatSessions(sessions));
    });

  addKeyCreate(keys, session);

  const revoke = keys
    .command('revoke')
    .description('stop a key from working, or end a session, and pause its webhooks; its links stay')
    .argument('<id>', 'from "shortlink keys list" or "shortlink keys sessions"')
    .option('--keep-webhooks', 'do not pause the webhooks whose URL it set')
    .option('--handover <owner>', "then move all its owner's links to this one (admins only)");
  addHandoverOptions(revoke.optionsGroup('With --handover:'))
    .addHelpText('after', examples('keys revoke 3fa81c07d2b94e60 --handover marketing'))
    .action(async (id: string, { handover, ...options }: HandoverOptions & { handover?: string }) => {
      if (handover !== undefined) return revokeAndHandOver(session, id.trim(), handover.trim(), options);
      const { keepWebhooks, ...others } = options;
      if (Object.keys(others).length > 0) throw usageError('These options need --handover. Nothing was revoked.');
      await revokeKey(session, id.trim(), keepWebhooks);
    });

  addOwners(program, session);

  program
    .command('whoami')
    .description('print which service, key and person are in use')
    .action(async () => {
      const client = session.connect();
      const me = await client.getMe();
      const url = client.service.origin;
      await session.show({ url, ...me }, [`${formatMe(me)} at ${url}`]);
    });
}
