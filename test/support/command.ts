import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { devNull } from 'node:os';
import path from 'node:path';
import { PassThrough } from 'node:stream';
import { packageRoot } from '../../lib/artifacts.js';
import { runCli } from '../../lib/clients/cli/program.js';

/** All that a stream gives, as text. A test may listen to the stream's `data` too. */
async function collect(stream) {
  const chunks = [];
  await once(
    stream.on('data', (chunk) => chunks.push(chunk)),
    'close',
  );
  return Buffer.concat(chunks).toString();
}

/** An `io` for a command in this process. `end()` gives its `out` and `err`. `isTTY` makes its streams a terminal. */
export function createIo({ input = '', env = {}, cwd = process.cwd(), isTTY = false } = {}) {
  const [stdin, stdout, stderr] = [0, 1, 2].map(() => Object.assign(new PassThrough(), { isTTY }));
  stdin.end(input);
  const [out, err] = [collect(stdout), collect(stderr)];
  const { platform, ppid } = process;
  return {
    io: Object.assign(new EventEmitter(), { stdin, stdout, stderr, env, platform, ppid, cwd: () => cwd }),
    async end() {
      for (const stream of [stdout, stderr]) stream.end();
      return { out: await out, err: await err };
    },
  };
}

const buildEnv = (service, { key = service.adminKey, env }) => ({
  ...process.env,
  SHORTLINK_URL: service.url,
  SHORTLINK_KEY: key,
  // With no settings folder, the command finds no session of the person who runs the tests.
  XDG_CONFIG_HOME: devNull,
  ...env,
});

/**
 * Runs the `shortlink` command against `service`, and gives `code`, `out` and `err`. The promise has `io` and `stderr`.
 * Options: `key`, and those of `createIo`.
 *
 * It runs in this process, unless `root` names a built package. The promise then has the process as `child`.
 */
export function shortlink(service, args, options = {}) {
  const env = buildEnv(service, options);
  if (options.root) return spawnCommand(args, { ...options, env });
  const { io, end } = createIo({ ...options, env });
  const ended = runCli(args, io).then(async (code) => ({ code, ...(await end()) }));
  return Object.assign(ended, { io, stderr: io.stderr });
}

/** `shortlink` as a process of the current build, for a test of signals, pipes or memory. */
export const spawnShortlink = (service, args, options) => shortlink(service, args, { ...options, root: packageRoot });

function spawnCommand(args, { root, input = '', env, cwd }) {
  const child = spawn(process.execPath, [path.join(root, 'dist/bin/shortlink.js'), ...args], { cwd, env });
  child.stdin.on('error', () => undefined).end(input);
  const ended = Promise.all([collect(child.stdout), collect(child.stderr), once(child, 'close')]);
  return Object.assign(
    ended.then(([out, err, [code]]) => ({ code, out, err })),
    { child, stderr: child.stderr },
  );
}
