import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { removeFolder, scratchFolder } from './folders.js';

/**
 * Runs `shortlink serve` as a process, on a free port, and waits until it is ready. If it ends first, this throws an
 * error with its `exitCode` and `output`. A folder given as `data` outlives it. `root` is the package to run.
 */
export async function spawnServe({ env, data, root }) {
  const folder = data ?? (await scratchFolder());
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('SHORTLINK_'));
  const child = spawn(process.execPath, [path.join(root, 'dist/bin/shortlink.js'), 'serve'], {
    cwd: root,
    env: { ...Object.fromEntries(inherited), PORT: '0', SHORTLINK_DATA: folder, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  const ended = once(child, 'close').then(async ([exitCode]) => {
    if (!data) await removeFolder(folder);
    return exitCode;
  });
  const service = {
    data: folder,
    pid: child.pid,
    /** All that it has printed so far. */
    output: '',
    /** Gives the exit code. */
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
  await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text) => {
        service.output += text;
        if (service.output.includes('Ctrl-C')) resolve();
      });
    }
    ended.then((exitCode) => {
      const { output } = service;
      reject(Object.assign(new Error(`The stack ended with ${exitCode}:\n${output}`), { exitCode, output }));
    }, reject);
  });
  service.url = /running at (\S+)/.exec(service.output)[1];
  service.adminKey = /Admin key +(\S+)/.exec(service.output)[1];
  return service;
}
