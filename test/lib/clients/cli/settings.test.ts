import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { shortlink } from '../../../support/command.js';
import { useService } from '../../../support/service.js';

const service = useService();
const run = (line, options) => shortlink(service, line.split(/\s+/), options);
const json = async (line, options) => JSON.parse((await run(`${line} --json`, options)).out);
const unlock = async (link, password) => (await service.api('POST', '/v1/unlock', { body: { link, password } })).status;

test('a plain link shows none of the optional settings', async () => {
  await run('create example.com -a plain');
  expect((await run('show plain')).out.match(/^\S+( URL)?/gm).join()).toBe(
    'Short URL,Destination,Title,Tags,Status,Clicks,Redirect,Expires,Owner,Created,Updated',
  );
});

test('every setting is set by create, shown, and cleared by edit', async () => {
  const { code } = await json(`create example.com --code-style Spoken --starts 2931-01-01 --before-url example.com/soon
    --expired-url example.com/over --max-clicks 5 --external-id order-7 --password hunter2
    --rule Country:DE,at=example.com/de?a=1 --rule systems:iOS=example.com/ios
    --variant 70=example.com/a --variant 30%=example.com/b`);
  expect(await json('list --external-id order-7')).toMatchObject([{ code, code_style: 'spoken', status: 'scheduled' }]);
  expect((await run(`show ${code}`)).out.replace(/ +/g, ' ').split('\n')).toEqual(
    expect.arrayContaining([
      'Rule country:de,at (countries DE, AT) → https://example.com/de?a=1',
      'Rule system:ios (systems ios) → https://example.com/ios',
      'Split a (70%) → https://example.com/a',
      'Split b (30%) → https://example.com/b',
      'Click limit 0 of 5 used',
      'Password yes',
      'Starts 2931-01-01 00:00 UTC',
      'Until then https://example.com/soon',
      'Afterwards https://example.com/over',
      'External id order-7',
    ]),
  );
  expect(await json(`edit ${code} --title Kept`)).toMatchObject({ has_password: true, max_clicks: 5 });

  const cleared = await json(`edit ${code} --no-starts --no-before-url --no-expired-url --no-max-clicks
    --no-external-id --no-password --no-rules --no-split`);
  expect(cleared).toMatchObject({
    ...{ starts_at: null, before_url: null, expired_url: null, max_clicks: null, external_id: null },
    ...{ has_password: false, rules: [], split: [] },
  });
  const { out } = await run(`history ${code}`);
  expect(out).toContain('has_password: true → false');
  expect(out).not.toContain('hunter2');
});

test('rules and a split come as JSON, from a file or from standard input', async () => {
  const rules = [{ name: 'news', if: { query: { src: 'mail' } }, url: 'https://example.com/mail' }];
  const split = ['x', 'y'].map((name) => ({ name, weight: 1, url: `https://example.com/${name}` }));
  const file = path.join(service.data, 'rules.json');
  await writeFile(file, `\ufeff${JSON.stringify(rules, null, 2)}`);
  const input = JSON.stringify(split);
  expect(await json(`create example.com --rules ${file} --split -`, { input })).toMatchObject({ rules, split });
  expect(await json(`create example.com --rules ${JSON.stringify(rules)}`)).toMatchObject({ rules });
});

test('a password comes from standard input without its line break, and is never printed', async () => {
  const result = await run('create example.com -a secret --password-file - --json', { input: 'open sesame\r\n' });
  expect(result.out + result.err).not.toContain('sesame');
  expect([await unlock('secret', 'open sesame'), await unlock('secret', 'open')]).toEqual([303, 403]);
});

test.each([
  ['--password-file -', '', 2, 'one line'],
  ['--password-file -', 'one\ntwo', 2, 'one line'],
  ['--password=', '', 2, 'is empty'],
  ['--password-file - --rules -', '', 2, 'Only one option'],
  ['--rules [{name}]', '', 2, 'not JSON'],
  ['--rules missing.json', '', 2, 'Cannot read missing.json'],
  ['--rule ios=example.com', '', 2, 'country:de,at='],
  ['--rule country:uk=example.com', '', 1, 'GB'],
  ['--variant example.com', '', 2, 'a weight'],
  ['--max-clicks 0', '', 2, 'from 1'],
  ['--domain other.example', '', 1, 'not one of'],
])('"create %s" is refused with its cause', async (options, input, code, cause) => {
  expect(await run(`create example.com ${options}`, { input })).toEqual({
    code,
    out: '',
    err: expect.stringContaining(cause),
  });
});
