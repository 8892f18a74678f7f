import { createInterface } from 'node:readline';
import type { Worker } from 'node:worker_threads';
import type { Log } from '../background.js';
import type { FunctionPlan } from '../blueprint.js';
import type { ManualClock } from '../clock.js';
import { startThread } from '../thread.js';
import { connectChannel, type Invocation, type InvocationResult } from './channel.js';

/** Invokes a function by name. Rejects if it throws, crashes, cannot be loaded or runs out of time. */
export type Invoke = (name: string, event: unknown) => Promise<unknown>;

/** One bundle in a thread of its own, which starts on first use and again after a crash. */
export class LocalFunction {
  private instance?: { readonly thread: Worker; readonly send: (invocation: Invocation) => void };
  private readonly pending = new Map<number, (outcome: InvocationResult) => void>();
  private invocations = 0;
  private stopped = false;

  constructor(
    private readonly name: string,
    private readonly plan: FunctionPlan,
    private readonly log: Log,
    private readonly clock?: ManualClock,
  ) {}

  invoke(event: unknown): Promise<unknown> {
    if (this.stopped) return Promise.reject(new Error('The stack has stopped.'));
    const id = this.invocations++;
    const timeout = this.plan.timeoutSeconds * 1000;
    (this.instance ??= this.start()).send({ id, event, deadline: Date.now() + timeout });
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.settle({ id, error: `no answer in ${this.plan.timeoutSeconds} s` }), timeout);
      this.pending.set(id, ({ result, error }) => {
        clearTimeout(timer);
        if (error === undefined) resolve(result);
        else reject(new Error(`The ${this.name} function failed: ${error}`));
      });
    });
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.instance?.thread.terminate();
  }

  private settle(outcome: InvocationResult): void {
    this.pending.get(outcome.id)?.(outcome);
    this.pending.delete(outcome.id);
  }

  private start() {
    const { name, plan } = this;
    const options = { env: plan.environment, stdout: true, stderr: true };
    const thread = startThread({ role: 'function', name, folder: plan.folder, time: this.clock?.time }, options);
    for (const input of [thread.stdout, thread.stderr]) {
      createInterface({ input }).on('line', (line) => this.log(name, line));
    }
    let error = 'it exited';
    thread.on('error', (cause) => (error = String(cause)));
    thread.on('exit', () => {
      this.instance = undefined;
      for (const id of this.pending.keys()) this.settle({ id, error });
    });
    return { thread, send: connectChannel(thread, (outcome: InvocationResult) => this.settle(outcome)) };
  }
}
