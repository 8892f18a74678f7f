import { Option, type Command } from 'commander';
import type { LinkPatch } from '../../../../lambdas/api/types.js';
import { withLatest } from '../../sdk/campaign/bulk-change.js';
import { changeTags, getEarliestExpiry, isNow, parseBulkEdit, type TagChange } from '../../sdk/campaign/change.js';
import { describeUnusedUrl } from '../../sdk/unused-url.js';
import { usageError } from '../terminal/errors.js';
import { runBulkChange, type BulkOptions } from '../bulk-change.js';
import { describeKeptRedirects, formatLink } from '../format-link.js';
import { findOnly, linksArgument, type LinkArgument } from '../link-argument.js';
import { findOwnerWarning } from '../owner-input.js';
import type { Session } from '../session.js';
import { dryRunOption, examples, repeated } from './arguments.js';
import { addSelectionOptions } from './filter-options.js';
import { addSettingOptions, readSettings, type SettingOptions } from './setting-options.js';

interface EditOptions extends SettingOptions, BulkOptions {
  readonly url?: string;
  readonly tags: boolean;
  readonly addTag?: string[];
  readonly removeTag?: string[];
  readonly disable?: true;
  readonly enable?: true;
}

const BULK_OPTIONS = '--add-tag, --remove-tag, --disable, --enable, --expires and --no-expires';

const tagOption = (flags: string, description: string) =>
  new Option(flags, description).argParser(repeated).conflicts(['tag', 'tags']);

export function addEdit(program: Command, session: Session): void {
  const command = program
    .command('edit')
    .description("change a link's destination or settings, or tag, disable or expire many")
    .addArgument(linksArgument())
    .option('--url <url>', 'the new destination')
    .addOption(new Option('--disable', 'answer 410 until it is enabled').conflicts('enable'))
    .option('--enable', 'redirect again')
    .addOption(tagOption('--add-tag <tag>', 'add a tag and keep the others; repeat it for more'))
    .addOption(tagOption('--remove-tag <tag>', 'remove a tag; repeat it for more'))
    .addOption(dryRunOption());
  addSettingOptions(command)
    .optionsGroup('Clearing a setting:')
    .option('--no-title', 'remove the title')
    .addOption(new Option('--no-tags', 'remove all tags (--tag replaces them)').conflicts('tag'))
    .option('--no-forward-query', "drop the visitor's query")
    .option('--no-external-id', 'remove the external id')
    .option('--no-starts', 'start now')
    .option('--no-before-url', 'answer 404 until the start')
    .option('--no-expires', 'never expire')
    .option('--no-expired-url', 'answer 410 after the end')
    .option('--no-max-clicks', 'let any number of visitors through')
    .option('--no-password', 'ask for no password')
    .option('--no-rules', 'remove all rules (--rule and --rules replace them)')
    .option('--no-split', 'remove the split');
  const readFilter = addSelectionOptions(command, 'where-');
  command
    .addHelpText(
      'after',
      examples(
        'edit sale --url example.com/summer-sale --no-expires',
        'edit sale jobs --disable',
        'edit --where-tag spring --add-tag q2 --dry-run',
      ),
    )
    .action(async (named: LinkArgument[], options: EditOptions) => {
      const filter = readFilter(named);
      const body: LinkPatch = {
        ...(await readSettings(session, options)),
        ...(!options.tags && { tags: [] }),
        url: options.url,
        disabled: options.enable ? false : options.disable,
      };
      const { addTag: addTags, removeTag: removeTags, dryRun } = options;
      if (JSON.stringify({ ...body, addTags, removeTags }) === '{}') {
        throw usageError('Say what to change, such as --url or --disable. See --help.');
      }
      const argument = findOnly(named);
      if (argument && !dryRun) return editOne(session, argument, body, { addTags, removeTags });

      const { disabled, expires_at: expires, ...others } = body;
      if (JSON.stringify(others) !== '{}') throw usageError(`With many links or --dry-run, use only ${BULK_OPTIONS}.`);
      const change = parseBulkEdit({ addTags, removeTags, disabled: disabled ?? undefined, expires });
      return runBulkChange(session, { named, filter, change, dryRun });
    });
}

async function editOne(session: Session, argument: LinkArgument, sent: LinkPatch, tagging: TagChange): Promise<void> {
  const body = isNow(sent.expires_at) ? { ...sent, expires_at: getEarliestExpiry() } : sent;
  const change = parseBulkEdit(tagging);
  const { client, id } = await session.resolve(argument);
  const warning = body.owner && (await findOwnerWarning(session, body.owner));
  const link = await ((tagging.addTags ?? tagging.removeTags)
    ? withLatest(client, id, ({ link: { tags }, etag }) =>
        client.editLink(id, { ...body, tags: changeTags(tags, change) ?? tags }, etag),
      )
    : client.editLink(id, body));
  await session.show(link, formatLink(link));
  const unused = describeUnusedUrl(body, link);
  session.advise(warning, unused && `warning: ${unused}`, body.disabled === true && describeKeptRedirects([link]));
}
