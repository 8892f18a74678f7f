import { readFileSync, statSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { logFailure } from '../../../lib/local/background.js';
import { LogFile } from '../../../lib/local/log-file.js';
import { useScratch } from '../../support/scratch.js';

const data = useScratch();

function open() {
  const shown = [];
  return { shown, journal: new LogFile(data(), (text) => shown.push(text), 1000) };
}

test('the file gets every line, and the terminal each error once and ten at most', () => {
  const { shown, journal } = open();
  journal.log('redirect', '{"_aws":{},"NotFound":1}');
  for (let index = 0; index < 100; index++) logFailure(journal.log, 'api', new Error(`fault ${index >> 1}`));
  journal.flush();
  expect(readFileSync(journal.file, 'utf8').trimEnd().split('\n')).toHaveLength(101);
  expect(shown).toEqual(Array.from({ length: 10 }, (_, index) => `api: fault ${index} (more in ${journal.file})`));
});

test('a message cannot send escapes to the terminal', () => {
  const { shown, journal } = open();
  logFailure(journal.log, 'api', new Error('\x1b[2J\x9b2J'));
  expect(shown).toEqual([expect.not.stringMatching(/\p{Cc}/u)]);
});

test('the file is bounded', () => {
  const { journal } = open();
  for (let index = 0; index < 100; index++) {
    journal.log('api', 'x'.repeat(95));
    journal.flush();
  }
  expect(statSync(journal.file).size + statSync(`${journal.file}.1`).size).toBeLessThanOrEqual(2200);
});
