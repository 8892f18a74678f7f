/** The time, in epoch milliseconds, by which the stand-ins expire caches, deliver messages and run schedules. */
export interface Clock {
  now(): number;
}

export const systemClock: Clock = { now: () => Date.now() };

/** A clock for tests, which stands still until it is advanced. Other threads share its memory. */
export class ManualClock implements Clock {
  constructor(readonly time = new BigInt64Array(new SharedArrayBuffer(8)).fill(BigInt(Date.now()))) {}

  now(): number {
    return Number(Atomics.load(this.time, 0));
  }

  advance(milliseconds: number): void {
    Atomics.add(this.time, 0, BigInt(Math.round(milliseconds)));
  }
}

/** A `Date` that reads `clock`. */
export function followClock(clock: Clock): DateConstructor {
  const now = () => clock.now();
  return new Proxy(Date, {
    construct: (target, args, newTarget) =>
      Reflect.construct(target, args.length > 0 ? args : [now()], newTarget) as Date,
    get: (target, name) => (name === 'now' ? now : (Reflect.get(target, name) as unknown)),
  });
}
