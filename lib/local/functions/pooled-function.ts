import pLimit from 'p-limit';
import { Freezer } from './freezer.js';
import { Instance, type InstanceOptions } from './instance.js';
import { EventTooLargeError, exceedsPayloadLimit } from './payload-limit.js';

/**
 * A function as Lambda runs it: each instance takes one request at a time and is frozen in between, and a request that
 * finds all of them busy starts another. Past `maxInstances` it waits, where Lambda would go on adding instances.
 */
export class PooledFunction {
  private readonly busy = new Set<Instance>();
  private readonly idle: Instance[] = [];
  private readonly limit;
  private stopped = false;

  constructor(
    private readonly options: InstanceOptions,
    maxInstances: number,
  ) {
    this.limit = pLimit(maxInstances);
  }

  async invoke(event: unknown): Promise<unknown> {
    const { name } = this.options;
    if (exceedsPayloadLimit(event)) throw new EventTooLargeError(`An event for the ${name} function is over 6 MB.`);
    const result = await this.limit(() => this.invokeAlone(event));
    if (exceedsPayloadLimit(result)) throw new Error(`The ${name} function failed: its result is over 6 MB.`);
    return result;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.all([...this.busy, ...this.idle].map((instance) => instance.stop()));
  }

  private invokeAlone(event: unknown): Promise<unknown> {
    if (this.stopped) throw new Error('The stack has stopped.');
    // Lambda promises no order. Taking turns exposes code that counts on meeting the same instance again.
    const instance = this.idle.shift() ?? new Instance(this.options, new Freezer());
    this.busy.add(instance);
    return instance.invoke(event).finally(() => {
      this.busy.delete(instance);
      if (!instance.hasEnded) this.idle.push(instance);
    });
  }
}
