import { randomUUID } from 'node:crypto';
import { Option, type Command } from 'commander';
import type { LinkPatch, NewLink } from '../../../lambdas/api/types.js';
import type { SettingName } from '../../../lambdas/contract/link-fields.js';
import { redirectStatuses } from '../../../lambdas/contract/links.js';
import { usageError } from '../../terminal/errors.js';
import type { Session } from '../session.js';
import { examples, linkArgument, repeated } from './arguments.js';
import { formatLink } from './show.js';

/** `false` comes from a `--no-` option, and clears the field. */
interface SettingOptions {
  readonly title?: string | false;
  readonly tag?: string[];
  readonly expires?: string | false;
  readonly redirect?: string;
  readonly forwardQuery?: boolean;
  readonly owner?: string;
}

const addSettingOptions = (command: Command): Command =>
  command
    .option('--title <text>', 'a name to find it by')
    .option('-t, --tag <tag>', 'a tag; repeat it for more', repeated)
    .option('--expires <when>', 'a date (its end in UTC), or a time such as 2031-01-01T09:00+01:00')
    .addOption(new Option('--redirect <status>', 'the HTTP status; 302 at first').choices(redirectStatuses.map(String)))
    .option('--forward-query', "add the visitor's query to the destination")
    .option('--owner <name>', 'whose link it is (admins only)');

/** The settings that `create` and `edit` take in the same way. */
const toPatch = (settings: SettingOptions) =>
  ({
    title: settings.title === false ? null : settings.title,
    tags: settings.tag,
    expires_at: settings.expires === false ? null : settings.expires,
    redirect_status: redirectStatuses.find((status) => String(status) === settings.redirect),
    forward_query: settings.forwardQuery,
    owner: settings.owner,
  }) satisfies LinkPatch & Record<Exclude<SettingName, 'url' | 'disabled'>, unknown>;

export function addCreate(program: Command, session: Session): void {
  const command = program
    .command('create')
    .description('shorten a URL, and print just the short URL')
    .argument('<url>', 'the destination')
    .option('-a, --alias <code>', 'a code of your choice');
  addSettingOptions(command)
    .option('--reuse', 'give the link that an earlier --reuse made for this URL, if it is live')
    .addHelpText('after', examples('create example.com/sale --alias sale --tag spring --expires 2031-06-30'))
    .action(async (url: string, options: SettingOptions & { alias?: string; reuse?: boolean }) => {
      const client = await session.connect();
      const body: NewLink = { ...toPatch(options), url, alias: options.alias, reuse_existing: options.reuse };
      // An idempotency key makes a retry safe, but the API accepts one only with an API key.
      const link = await client.createLink(body, client.service.key ? randomUUID() : undefined);
      await session.show(link, [link.short_url]);
    });
}

type EditOptions = SettingOptions & { url?: string; tags: boolean; disable?: true; enable?: true };

export function addEdit(program: Command, session: Session): void {
  const command = program
    .command('edit')
    .description("change a link's destination or settings")
    .addArgument(linkArgument())
    .option('--url <url>', 'the new destination');
  addSettingOptions(command)
    .option('--no-title', 'remove the title')
    .addOption(new Option('--no-tags', 'remove all tags (--tag replaces them)').conflicts('tag'))
    .option('--no-expires', 'never expire')
    .option('--no-forward-query', "drop the visitor's query")
    .addOption(new Option('--disable', 'answer 410 until it is enabled').conflicts('enable'))
    .option('--enable', 'redirect again')
    .addHelpText('after', examples('edit sale --url example.com/summer-sale --no-expires', 'edit sale --disable'))
    .action(async (code: string, options: EditOptions) => {
      const body: LinkPatch = {
        ...toPatch(options),
        ...(!options.tags && { tags: [] }),
        url: options.url,
        disabled: options.enable ? false : options.disable,
      };
      if (JSON.stringify(body) === '{}')
        throw usageError('Say what to change, such as --url or --disable. See --help.');
      const link = await (await session.connect()).editLink(code, body);
      await session.show(link, formatLink(link));
    });
}
