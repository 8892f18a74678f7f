import type { Service } from '../../sdk/requests.js';
import { NodeClient } from '../../sdk/node/node-client.js';
import type { RetryableError } from '../../sdk/retry-budget.js';
import type { Terminal } from './terminal.js';

/** Many requests hit the same limit or outage at once, so one notice in this time stands for them all. */
const NOTICE_EVERY_MS = 15_000;

/** A client that says on standard error when it waits to retry. */
export function connect(terminal: Terminal, service: Service, maxWait?: number): NodeClient {
  let quietUntil = 0;
  function onWait({ message }: RetryableError, seconds: number): void {
    if (Date.now() < quietUntil) return;
    quietUntil = Date.now() + NOTICE_EVERY_MS;
    terminal.note(`${message} Waiting ${Math.ceil(seconds)} s.`);
  }
  return new NodeClient(service, { maxWait, onWait });
}
