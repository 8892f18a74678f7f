import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { readManifest } from '../../lib/artifacts.js';
import { acceptListedBreaks, BREAKS, CHECKS } from './breaks.js';
import { releases } from './releases.js';

const changelog = readFileSync(new URL('../../CHANGELOG.md', import.meta.url), 'utf8');

/** The headings that have text of their own, under each version's "Upgrading". */
const steps = changelog
  .split(/^(?=#{2,3} )/m)
  .filter((section) => section.startsWith('### Upgrading\n'))
  .flatMap((section) => Array.from(section.matchAll(/^#### (.+)\n\n[^#\s]/gm), ([, heading]) => heading));

describe.each(BREAKS)('the break "$name"', ({ name, check, releases: commits }) => {
  test('has its upgrade step in the changelog', () => expect(steps).toContain(name));

  test('names a check and releases that are run, so that it fails once it no longer occurs', () => {
    expect(CHECKS).toContain(check);
    expect(commits).not.toEqual([]);
    expect(releases.map(({ commit }) => commit)).toEqual(expect.arrayContaining(commits));
  });
});

test("the changelog opens with the package's version, which no release has had", () => {
  const { version } = readManifest();
  expect(/^## (\S+)/m.exec(changelog)[1]).toBe(version);
  expect(releases.map(({ root }) => readManifest(root).version)).not.toContain(version);
});

describe('a check', () => {
  const listed = [{ name: 'Gone', check: 'api', releases: ['one'], finding: /^gone$/ }];
  const run = (check, commit, findings) => () => acceptListedBreaks(check, { commit }, findings, listed);

  test('accepts a break only for the listed check and release', () => {
    expect(run('api', 'one', ['gone'])).not.toThrow();
    expect(run('api', 'one', ['gone', 'other'])).toThrow('does not list: other');
    expect(run('api', 'two', ['gone'])).toThrow('does not list: gone');
    expect(run('data', 'one', ['gone'])).toThrow('does not list: gone');
  });

  test('fails if a listed break does not occur', () => expect(run('api', 'one', [])).toThrow('lists "Gone"'));
});
