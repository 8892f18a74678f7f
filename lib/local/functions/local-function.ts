import { Instance, type InstanceOptions } from './instance.js';

/** Invokes a function by name. Rejects if it throws, crashes, cannot be loaded or runs out of time. */
export type Invoke = (name: string, event: unknown) => Promise<unknown>;

/** A function with one instance that takes requests concurrently. It starts on first use and again after a crash. */
export class ConcurrentFunction {
  private instance?: Instance;
  private stopped = false;

  constructor(private readonly options: InstanceOptions) {}

  invoke(event: unknown): Promise<unknown> {
    if (this.stopped) return Promise.reject(new Error('The stack has stopped.'));
    if (!this.instance || this.instance.hasEnded) this.instance = new Instance(this.options);
    return this.instance.invoke(event);
  }

  async stop(): Promise<void> {
    this.stopped = true;
    await this.instance?.stop();
  }
}
