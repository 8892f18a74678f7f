import { readFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { buffer } from 'node:stream/consumers';
import { decodeText } from '../sdk/decode-text.js';
import { getMessage, usageError } from './terminal/errors.js';
import type { Terminal } from './terminal/terminal.js';
import { escapeControls } from './terminal/text.js';

/** `-` is standard input. */
async function readText(terminal: Terminal, option: string, file: string): Promise<string> {
  try {
    return decodeText(await (file === '-' ? buffer(terminal.io.stdin) : readFile(terminal.resolvePath(file))));
  } catch (error) {
    throw usageError(`Cannot read ${file} for ${option}: ${getMessage(error)}`);
  }
}

/** A JSON list, given in place or by the name of its file. The API checks its items. */
export async function readJsonList<Item>(terminal: Terminal, option: string, value: string): Promise<Item[]> {
  const text = /^\s*[[{]/.test(value) ? value : await readText(terminal, option, value);
  try {
    return [JSON.parse(text) as Item | Item[]].flat() as Item[];
  } catch (error) {
    throw usageError(`${option} is not JSON: ${getMessage(error)}.`);
  }
}

/** A terminal that readline takes over, with no output, echoes nothing. */
export async function ask(terminal: Terminal, question: string, { unseen = false } = {}): Promise<string> {
  const lines = createInterface({ input: terminal.io.stdin, terminal: unseen });
  terminal.io.stderr.write(escapeControls(question));
  const answer = await lines[Symbol.asyncIterator]().next();
  lines.close();
  // Ctrl-D leaves the cursor on the question's line too.
  if (unseen || answer.done) terminal.io.stderr.write('\n');
  return answer.done ? '' : answer.value;
}

export async function readPassword(terminal: Terminal, file: string): Promise<string> {
  const text = await (file === '-' && terminal.io.stdin.isTTY
    ? ask(terminal, 'Password: ', { unseen: true })
    : readText(terminal, '--password-file', file));
  const [password = '', ...rest] = text.split(/\r\n?|\n/);
  if (password.trim() && !rest.some(Boolean)) return password;
  throw usageError('--password-file must give one line, with the password on it.');
}
