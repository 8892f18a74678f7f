import type { MessagePort } from 'node:worker_threads';

export interface Invocation {
  readonly id: number;
  readonly event: unknown;
  /** In epoch milliseconds. */
  readonly deadline: number;
}

export interface InvocationResult {
  readonly id: number;
  readonly result?: unknown;
  readonly error?: string;
}

type Port = Pick<MessagePort, 'postMessage'> & { on(event: 'message', listener: (json: string) => void): unknown };

/**
 * Connects to another thread, and returns a function that sends to it. Everything sent in one turn of the event loop is
 * batched into one message, because waking a thread costs more than a redirect. It is sent as JSON, as in Lambda.
 */
export function connectChannel(
  port: Port,
  receive: (item: never) => void,
): (item: Invocation | InvocationResult) => void {
  port.on('message', (json) => (JSON.parse(json) as never[]).forEach(receive));
  const outbox: string[] = [];
  const post = () => port.postMessage(`[${outbox.splice(0).join()}]`);
  return (item) => {
    if (outbox.push(JSON.stringify(item)) === 1) setImmediate(post);
  };
}
