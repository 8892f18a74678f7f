import { randomUUID } from 'node:crypto';
import type { Command } from 'commander';
import { codeStyles } from '../../../../lambdas/contract/codes.js';
import type { Session } from '../session.js';
import { examples } from './arguments.js';
import { addSettingOptions, readSettings, type SettingOptions } from './setting-options.js';

type CreateOptions = SettingOptions & { alias?: string; domain?: string; codeStyle?: string; reuse?: boolean };

export function addCreate(program: Command, session: Session): void {
  const command = program
    .command('create')
    .description('shorten a URL, and print just the short URL')
    .argument('<url>', 'the destination')
    .option('-a, --alias <code>', 'a code of your choice')
    .option('--domain <name>', 'one of "shortlink domains"')
    .option('--code-style <style>', `of a generated code: ${codeStyles.join(', ')}`)
    .option('--reuse', 'give the link that an earlier --reuse made for this URL, if it is live');
  addSettingOptions(command)
    .addHelpText(
      'after',
      examples(
        'create example.com/sale --alias sale --tag spring --expires 2031-06-30',
        'create example.com/app --rule system:ios=apps.example/a --rule system:android=play.example/a',
      ),
    )
    .action(async (url: string, options: CreateOptions) => {
      const { alias, domain, codeStyle: code_style, reuse: reuse_existing } = options;
      const client = session.connect();
      const settings = await readSettings(session, options);
      const body = { ...settings, url, alias, domain, code_style, reuse_existing };
      // An idempotency key makes a retry safe, but the API accepts one only with an API key.
      const link = await client.createLink(body, client.service.key ? randomUUID() : undefined);
      await session.show(link, [link.short_url]);
    });
}
