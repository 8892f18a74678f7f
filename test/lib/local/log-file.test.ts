import { readFileSync, statSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { logFailure } from '../../../lib/local/background.js';
import { LogFile } from '../../../lib/local/log-file.js';
import { useScratch } from '../../support/scratch.js';

const data = useScratch();

function open() {
  const shown = [];
  return { shown, logFile: new LogFile(data(), (text) => shown.push(text), 1000) };
}

test('the file gets every line, and the terminal each error once and ten at most', () => {
  const { shown, logFile } = open();
  logFile.log('redirect', '{"_aws":{},"NotFound":1}');
  for (let index = 0; index < 100; index++) logFailure(logFile.log, 'api', new Error(`fault ${index >> 1}`));
  logFile.flush();
  expect(readFileSync(logFile.file, 'utf8').trimEnd().split('\n')).toHaveLength(101);
  expect(shown).toEqual(Array.from({ length: 10 }, (_, index) => `api: fault ${index} (more in ${logFile.file})`));
});

test('a message cannot send escapes to the terminal', () => {
  const { shown, logFile } = open();
  logFailure(logFile.log, 'api', new Error('\x1b[2J\x9b2J'));
  expect(shown).toEqual([expect.not.stringMatching(/\p{Cc}/u)]);
});

test('the file is bounded', () => {
  const { logFile } = open();
  for (let index = 0; index < 100; index++) {
    logFile.log('api', 'x'.repeat(95));
    logFile.flush();
  }
  expect(statSync(logFile.file).size + statSync(`${logFile.file}.1`).size).toBeLessThanOrEqual(2200);
});
