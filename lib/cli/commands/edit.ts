import { Option, type Command } from 'commander';
import type { LinkPatch } from '../../../lambdas/api/types.js';
import { usageError } from '../../terminal/errors.js';
import { note } from '../../terminal/output.js';
import { formatLink } from '../format-link.js';
import { linkArgument, type LinkArgument } from '../link-argument.js';
import { findOwnerWarning } from '../owner-input.js';
import type { Session } from '../session.js';
import { examples } from './arguments.js';
import { addSettingOptions, readSettings, type SettingOptions } from './setting-options.js';

type EditOptions = SettingOptions & { url?: string; tags: boolean; disable?: true; enable?: true };

export function addEdit(program: Command, session: Session): void {
  const command = program
    .command('edit')
    .description("change a link's destination or settings")
    .addArgument(linkArgument())
    .option('--url <url>', 'the new destination')
    .addOption(new Option('--disable', 'answer 410 until it is enabled').conflicts('enable'))
    .option('--enable', 'redirect again');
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
    .option('--no-split', 'remove the split')
    .addHelpText('after', examples('edit sale --url example.com/summer-sale --no-expires', 'edit sale --disable'))
    .action(async (argument: LinkArgument, options: EditOptions) => {
      const body: LinkPatch = {
        ...(await readSettings(options)),
        ...(!options.tags && { tags: [] }),
        url: options.url,
        disabled: options.enable ? false : options.disable,
      };
      if (JSON.stringify(body) === '{}')
        throw usageError('Say what to change, such as --url or --disable. See --help.');
      const { client, id } = await session.resolve(argument);
      const warning = body.owner && !session.json && (await findOwnerWarning(client, body.owner));
      const link = await client.editLink(id, body);
      await session.show(link, formatLink(link));
      if (warning) note(warning);
    });
}
