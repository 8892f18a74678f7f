import { spawn } from 'node:child_process';
import { hash, randomBytes } from 'node:crypto';
import { createServer, type ServerResponse } from 'node:http';
import type { NewSession } from '../../../lambdas/api/types.js';
import { SIGN_IN_SECONDS } from '../../../lambdas/contract/lifetimes.js';
import { close, listen } from '../../local/loopback.js';
import { getMessage } from './terminal/errors.js';
import type { Io } from './terminal/terminal.js';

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

const answer = (response: ServerResponse, status: number, text: string): Promise<void> =>
  new Promise((resolve) => {
    // Closed already if the browser has gone away.
    if (response.destroyed) resolve();
    response.on('close', resolve);
    response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8', 'x-content-type-options': 'nosniff' });
    response.end(text);
  });

/**
 * Waits on 127.0.0.1 for the browser to bring a grant. The service gives a session for it only with the verifier, which
 * never passes through the browser.
 *
 * @param begin Sends the person to the login route with this query.
 */
export async function receiveGrant<Result>(
  begin: (query: { port: string; challenge: string }) => void,
  redeem: (proof: NewSession) => Promise<Result>,
): Promise<Result> {
  const verifier = randomBytes(32).toString('base64url');
  const challenge = hash('sha256', verifier, 'base64url');
  const server = createServer();
  let timer: NodeJS.Timeout | undefined;
  const arrival = new Promise<{ proof: NewSession; response: ServerResponse }>((resolve, reject) => {
    const giveUp = () => reject(new Error(`Nobody signed in within ${SIGN_IN_SECONDS / 60} minutes.`));
    timer = setTimeout(giveUp, SIGN_IN_SECONDS * 1000);
    server.on('request', ({ url = '' }, response: ServerResponse) => {
      const { grant, team, ...sent } = Object.fromEntries(new URLSearchParams(url.split('?')[1]));
      if (grant && team && sent.challenge === challenge) resolve({ proof: { grant, team, verifier }, response });
      else void answer(response, 404, 'This is not the sign-in that the command is waiting for.');
    });
  });
  try {
    begin({ port: new URL(await listen(server, 0)).port, challenge });
    const { proof, response } = await arrival;
    const result = redeem(proof);
    await result.then(
      () => answer(response, 200, 'The shortlink command is signed in. You can close this tab.'),
      (error: unknown) => answer(response, 400, `${getMessage(error)} Run "shortlink login" again.`),
    );
    return await result;
  } finally {
    clearTimeout(timer);
    await close(server);
  }
}
