import type { Command } from 'commander';
import { LOGIN_PATH } from '../../../../lambdas/contract/routes.js';
import { ignoreError } from '../../sdk/errors.js';
import { usageError } from '../terminal/errors.js';
import { hasKeyVariable, readSavedSession, removeSavedSession, saveSession } from '../terminal/saved-session.js';
import { formatMe } from '../format-keys.js';
import { openBrowser, receiveGrant } from '../browser-sign-in.js';
import type { Session } from '../session.js';

/** One that has already ended counts as done. */
async function endAtService(session: Session, key: string): Promise<void> {
  const client = session.open({ ...session.connect().service, key });
  await client.endSession().catch(ignoreError('unauthorized'));
}

export function addLogin(program: Command, session: Session): void {
  program
    .command('login')
    .description('sign in through the browser, where the service has single sign-on')
    .option('--team <name>', 'the team to work in, if you are in several')
    .option('--no-browser', 'only print the address to open')
    .action(async ({ team, browser }: { team?: string; browser: boolean }) => {
      const { origin } = session.connect().service;
      const client = session.open({ origin });
      if (!(await client.hasSingleSignOn())) {
        throw usageError(`${origin} has no single sign-on. Ask an admin for a key, and set SHORTLINK_KEY.`);
      }
      const earlier = readSavedSession(session.io, origin);
      const me = await receiveGrant(
        (query) => {
          const url = `${origin}${LOGIN_PATH}?${new URLSearchParams({ ...query, ...(team && { team }) }).toString()}`;
          session.note(`To sign in, open this address in a browser on this computer: ${url}`);
          if (browser) openBrowser(session.io, url);
        },
        async (proof) => {
          const { key, ...rest } = await client.createSession(proof);
          await saveSession(session.io, origin, key);
          return rest;
        },
      );
      if (earlier)
        await endAtService(session, earlier).catch(() => session.note('Your earlier session could not be ended.'));
      if (hasKeyVariable(session.io))
        session.note('SHORTLINK_KEY is set, and is used in place of this session until you unset it.');
      const who = `${me.person ?? ''} (${me.owner}, ${me.role})`;
      await session.show({ url: origin, ...me }, [`Signed in to ${origin} as ${who} until ${me.expires_at ?? ''}.`]);
    });
}

export function addLogout(program: Command, session: Session): void {
  program
    .command('logout')
    .description('end the session that login began')
    .action(async () => {
      const { origin } = session.connect().service;
      const key = readSavedSession(session.io, origin);
      // The file stays if the service cannot be told, so that the command can be run again.
      if (key) await endAtService(session, key);
      await removeSavedSession(session.io, origin);
      const line = key ? `Signed out of ${origin}.` : `You were not signed in to ${origin}.`;
      await session.show({ url: origin, signed_out: key !== undefined }, [line]);
    });
}

export function addWhoami(program: Command, session: Session): void {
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
