import { spawn } from 'node:child_process';

const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** Opens `BROWSER`, or for someone at a terminal the desktop's browser. The address is printed too, so a failure is ignored. */
export function openBrowser(url: string): void {
  const desktop = process.stderr.isTTY ? (OPENERS[process.platform] ?? ['xdg-open']) : [];
  const [program, ...args] = process.env.BROWSER ? [process.env.BROWSER] : desktop;
  if (!program) return;
  spawn(program, [...args, url], { stdio: 'ignore', detached: true })
    .on('error', () => undefined)
    .unref();
}
