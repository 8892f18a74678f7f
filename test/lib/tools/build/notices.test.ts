import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import { functionNames } from '../../../../lambdas/contract/functions.js';
import { packageRoot } from '../../../../lib/artifacts.js';

/** The text that follows each package's name in a folder's notices. */
async function readNotices(folder) {
  const text = await readFile(path.join(packageRoot, 'dist', folder, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  const sections = text.split(/\n\n={80}\n\n/).slice(1);
  return Object.fromEntries(
    sections.flatMap((section) => {
      const [names, ...notice] = section.split('\n\n');
      return names.split('\n').map((line) => [line.split(' ')[0], notice.join('\n\n')]);
    }),
  );
}

test.each([
  ['.', 'zod'],
  ['lambdas/redirect/console', 'preact'],
  ...functionNames.map((name) => [`lambdas/${name}`, '@aws-sdk/client-dynamodb']),
])('dist/%s has a licence for %s, and for every other package that is bundled there', async (folder, name) => {
  const notices = await readNotices(folder);
  expect(Object.keys(notices)).toContain(name);
  expect(Object.keys(notices).filter((each) => !/licen[cs]e|permission|redistribution/i.test(notices[each]))).toEqual(
    [],
  );
});

test('a package without a licence file gets its copyright lines and the standard text', async () => {
  const { antlr4, '@middy/core': middy } = await readNotices('lambdas/redirect');
  expect(antlr4).toMatch(/Copyright \(c\) .*The ANTLR Project[^]*Redistribution and use/);
  expect(middy).toMatch(/Copyright \(c\) .*Middy team[^]*Permission is hereby granted/);
});
