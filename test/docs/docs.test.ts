import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { packageRoot, readManifest } from '../../lib/artifacts.js';

const manual = readdirSync(path.join(packageRoot, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

const pages = ['README.md', 'CHANGELOG.md', ...manual];

const read = (file) => readFileSync(path.join(packageRoot, file), 'utf8');

const readProse = (page) => read(page).replace(/^ *```[^]*?```/gm, '');

const listAnchors = (page) =>
  Array.from(readProse(page).matchAll(/^#+ (.+)/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function listLinks(page) {
  return Array.from(readProse(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g), ([, file, anchor]) => ({
    file: file ? path.posix.join(path.posix.dirname(page), file) : page,
    anchor,
  }));
}

test.each(pages)('every link in %s leads somewhere', (page) => {
  const isBroken = ({ file, anchor }) =>
    !existsSync(path.join(packageRoot, file)) || (anchor && !listAnchors(file).includes(anchor));
  expect(listLinks(page).filter(isBroken)).toEqual([]);
});

test("no page holds a merge's conflict markers", () => {
  expect(pages.filter((page) => /^(<{7}|>{7}) /m.test(read(page)))).toEqual([]);
});

test('the README links to every page', () => {
  expect(listLinks('README.md').map(({ file }) => file)).toEqual(expect.arrayContaining(manual));
});

describe("the name shortlink on npm is someone else's package, so", () => {
  /** A package manager's commands that name it bare. `npx --no` runs only what is installed. */
  const findFetches = (text) =>
    Array.from(
      text.matchAll(
        /\b(?:npx|bunx|pnpx|npm|pnpm|yarn|bun)(?: +[\w@=./:-]+)*? +(?:--package=)?shortlink(?![\w:-]|\.\w)/g,
      ),
      ([command]) => command,
    ).filter((command) => !command.startsWith('npx --no '));

  test.each([
    'npx shortlink serve',
    'npx -y shortlink@latest',
    'npm exec --package=shortlink',
    'npm i -g shortlink',
    'npm install aws-cdk-lib shortlink',
    'npm link shortlink',
    'yarn add shortlink/client',
    'pnpm dlx shortlink',
  ])('this test notices %s', (command) => expect(findFetches(`Run \`${command}\`.`)).toHaveLength(1));

  test('no page or message has a command that would fetch it', () => {
    const sources = ['bin', 'lib', 'lambdas'].flatMap((folder) =>
      readdirSync(path.join(packageRoot, folder), { recursive: true })
        .filter((name) => /\.(tsx?|html)$/.test(name))
        .map((name) => `${folder}/${name}`),
    );
    const fetches = (file) => findFetches(read(file)).map((command) => `${file}: ${command}`);
    expect([...pages, ...sources].flatMap(fetches)).toEqual([]);
  });

  test('a page links to the installation before it imports the package', () => {
    const before = pages.map((page) => [page, /^[^]*?(?:from |require\()['"]shortlink['"/]/.exec(read(page))?.[0]]);
    const importing = before.filter(([, text]) => text);
    expect(importing.length).toBeGreaterThan(0);
    expect(importing.filter(([, text]) => !/[(/]install\.md/.test(text)).map(([page]) => page)).toEqual([]);
  });

  test("the installation names this version's tarball, and the package cannot be published by mistake", () => {
    const { version, private: isPrivate } = readManifest();
    expect(new Set(read('docs/install.md').match(/shortlink-\S+\.tgz/g))).toEqual(
      new Set([`shortlink-${version}.tgz`]),
    );
    expect(isPrivate).toBe(true);
  });
});
