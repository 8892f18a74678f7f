import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { devNull } from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { packageRoot } from '../../lib/artifacts.js';

/** Runs the built `shortlink` command against `service`, and gives `code`, `out` and `err`. The promise has `child`. */
export function shortlink(service, args, { input = '', key = service.adminKey, env, cwd, root = packageRoot } = {}) {
  // With no settings folder, it finds no session of the person who runs the tests.
  const child = spawn(process.execPath, [path.join(root, 'dist/bin/shortlink.js'), ...args], {
    cwd,
    env: { ...process.env, SHORTLINK_URL: service.url, SHORTLINK_KEY: key, XDG_CONFIG_HOME: devNull, ...env },
  });
  child.stdin.on('error', () => undefined).end(input);
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return Object.assign(
    ended.then(([out, err, [code]]) => ({ code, out, err })),
    { child },
  );
}
