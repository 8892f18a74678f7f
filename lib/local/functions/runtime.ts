import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type { MessagePort } from 'node:worker_threads';
import { ManualClock, replaceDate } from '../clock.js';
import type { ThreadRole } from '../thread.js';
import { connectChannel, type Invocation } from './channel.js';

interface Bundle {
  readonly handler: (event: unknown, context: object) => Promise<unknown>;
}

/** A function's thread: loads the bundle and answers invocations, as Lambda's runtime does. */
export async function runFunction(
  parent: MessagePort,
  { name, folder, time }: Extract<ThreadRole, { role: 'function' }>,
): Promise<void> {
  // A function's timeout runs in real time, whichever clock it sees.
  const realDate = Date;
  if (time) replaceDate(new ManualClock(time));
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
      send({ id, result: await handler(event, context) });
    } catch (error) {
      send({ id, error: String(error) });
    }
  }

  const send = connectChannel(parent, (invocation: Invocation) => void answer(invocation));
}
