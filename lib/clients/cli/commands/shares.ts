import { Argument, InvalidArgumentError, type Command } from 'commander';
import { findShareId, SHARE_ID_PREFIX } from '../../../../lambdas/contract/shares.js';
import { nameSubject } from '../../sdk/shares.js';
import { usageError } from '../terminal/errors.js';
import { formatMinute } from '../terminal/table.js';
import { formatShares } from '../format-shares.js';
import { linkArgument, type LinkArgument } from '../link-argument.js';
import type { Session } from '../session.js';
import { examples, notBlank } from './arguments.js';

interface Options {
  readonly tag?: string;
  readonly owner?: string;
  readonly name?: string;
  readonly expires?: string;
}

function parseShareId(text: string): string {
  const id = findShareId(text) ?? text.trim();
  if (id.startsWith(SHARE_ID_PREFIX)) return id;
  throw new InvalidArgumentError('It must be an id from "shortlink shares", or the URL of a shared report.');
}

export function addShare(program: Command, session: Session): void {
  program
    .command('share')
    .description("print a URL that shows a link's or a tag's stats without an account")
    .addArgument(linkArgument('[link]'))
    .option('-t, --tag <tag>', "share a campaign's report, in place of a link's", notBlank)
    .option('--owner <name>', "with --tag, this owner's links (admins only)", notBlank)
    .option('--name <text>', 'who it is for; its readers do not see this')
    .option('--expires <when>', 'a date (its end in UTC), or a time such as 2031-01-01T09:00+01:00')
    .addHelpText('after', examples('share sale', 'share --tag spring --name "Acme agency" --expires 2031-06-30'))
    .action(async (named: LinkArgument | undefined, { tag, owner, name, expires }: Options) => {
      if (!named === !tag) throw usageError('Give either a link or --tag.');
      if (named && owner) throw usageError('--owner is for --tag.');
      const link = named && (await session.resolve(named)).id;
      const share = await session.connect().createShare({ link, tag, owner, name, expires_at: expires });
      await session.show(share, [share.url]);
      const until = share.expires_at ? ` until ${formatMinute(share.expires_at)}` : '';
      session.advise(
        `Anyone with this URL can read the report of ${share.owner}'s ${nameSubject(share)}${until}.`,
        `The URL is shown only this once. "shortlink shares end ${share.id}" ends it.`,
      );
    });
}

export function addShares(program: Command, session: Session): void {
  const shares = program.command('shares').description('list and end shared reports');

  shares
    .command('list', { isDefault: true })
    .description('print the shares that still work, without their URLs')
    .option('--owner <name>', "another owner's, or '*' for everyone's (admins only)", notBlank)
    .action(async ({ owner }: Options) => {
      const list = await session.connect().listShares(owner);
      await session.show(list.shares, formatShares(list.shares));
    });

  shares
    .command('end')
    .description('stop a shared report from opening')
    .addArgument(new Argument('<id>', 'from "shortlink shares", or the URL itself').argParser(parseShareId))
    .action(async (id: string) => {
      await session.connect().endShare(id);
      await session.show({ id, ended: true }, [`Ended ${id}. Its URL no longer works.`]);
    });
}
