import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { MessagePort } from 'node:worker_threads';
import { followClock, ManualClock } from '../clock.js';
import type { ThreadRole } from '../thread.js';
import { connectChannel, LOADING, type Invocation, type InvocationResult } from './channel.js';
import { Freezer } from './freezer.js';

interface Bundle {
  readonly handler: (event: unknown, context: object) => Promise<unknown>;
}

/** A function's thread: loads the bundle and answers invocations, as Lambda's runtime does. */
export async function runFunction(
  parent: MessagePort,
  { name, folder, time, freezerState }: Extract<ThreadRole, { role: 'function' }>,
): Promise<void> {
  // A function's timeout runs in real time, whichever clock it sees.
  const realDate = Date;
  // The function follows the clock without knowing. Timers stay real.
  if (time) globalThis.Date = followClock(new ManualClock(time));
  const freezer = freezerState && new Freezer(freezerState);
  const send = connectChannel(parent, (invocation: Invocation) => void answer(invocation), { batched: !freezer });
  if (freezer) captureOutput((output) => send({ output }));
  const { handler } = (await import(pathToFileURL(path.join(folder, 'index.mjs')).href)) as Bundle;
  const invokedFunctionArn = `arn:aws:lambda:us-east-1:000000000000:function:${name}`;

  async function answer({ id, event, deadline }: Invocation): Promise<void> {
    const context = {
      awsRequestId: randomUUID(),
      functionName: name,
      functionVersion: '$LATEST',
      invokedFunctionArn,
      getRemainingTimeInMillis: () => deadline - realDate.now(),
    };
    try {
      finish({ id, result: await handler(event, context) });
    } catch (error) {
      finish({ id, error: String(error) });
    }
  }

  function finish(outcome: InvocationResult): void {
    if (freezer) freezer.freezeAfter(() => send(outcome));
    else send(outcome);
  }

  send({ id: LOADING });
}

/** A thread's own streams need its event loop, so the last lines before a freeze would wait for the next request. */
function captureOutput(write: (text: string) => void): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream._write = (chunk: string | Buffer, _encoding, done) => {
      write(chunk.toString());
      done();
    };
  }
}
