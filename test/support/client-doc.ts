import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { packageRoot } from '../../lib/artifacts.js';

const doc = readFileSync(path.join(packageRoot, 'docs/client.md'), 'utf8');

/** The code blocks of docs/client.md, as they stand there. */
export const [connecting, sending, asking, relaunching, undoing, receiving] = Array.from(
  doc.matchAll(/^```js\n(.*?)^```/gms),
  ([, code]) => code,
);

/** Runs a module that may import the built `shortlink/client`, and gives the lines that it printed. The promise has `child`. */
export function runModule(code, env) {
  const options = { cwd: packageRoot, env: { ...process.env, ...env }, maxBuffer: Infinity };
  const run = promisify(execFile)(process.execPath, ['--input-type=module', '--eval', code], options);
  const lines = run.then(({ stdout, stderr }) => (stdout + stderr).split('\n').filter(Boolean));
  return Object.assign(lines, { child: run.child });
}

/** The doc's SMS job. Each message is printed. With `crashAt`, the process dies as it is about to queue that one. */
export const smsJob = (count, crashAt) => `
  const recipients = Array.from({ length: ${count} }, (_, id) => ({ id }));
  function queueSms(id, url) {
    if (id === 'spring-${crashAt}') process.kill(process.pid, 'SIGKILL');
    console.log(id, url);
  }
  ${connecting}${sending}`;
