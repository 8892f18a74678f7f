import { spawn } from 'node:child_process';
import type { Io } from '../terminal/terminal.js';

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** Opens `BROWSER`, or for someone at a terminal the desktop's browser. The address is printed too, so a failure is ignored. */
export function openBrowser({ stderr, platform, env }: Io, url: string): void {
  const desktop = stderr.isTTY ? (OPENERS[platform] ?? ['xdg-open']) : [];
  const [program, ...args] = env.BROWSER ? [env.BROWSER] : desktop;
  if (!program) return;
  spawn(program, [...args, url], { env, stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}
