import { jest } from '@jest/globals';

const WRITES = ['PutItemCommand', 'UpdateItemCommand', 'DeleteItemCommand'];

/** `before`: the write fails unsent. `after`: it takes effect, then fails. `retried`: the SDK sends it twice. */
export const FAULTS = ['before', 'after', 'retried'];

/** Watches a document client. `calls` names its commands, and `fail(n, fault)` spoils the nth write from now. */
export function watch(client) {
  let plan;
  const watcher = {
    calls: [],
    /** Whether the planned fault has happened. */
    struck: false,
    fail(write, fault) {
      plan = { left: write, fault };
      watcher.struck = false;
    },
  };
  const failure = () => Object.assign(new Error('Injected fault.'), { $metadata: {} });
  client.middlewareStack.add(
    (next, { commandName }) =>
      async (args) => {
        watcher.calls.push(commandName.replace('Command', ''));
        if (!WRITES.includes(commandName) || !plan || --plan.left !== 0) return next(args);
        const { fault } = plan;
        watcher.struck = true;
        if (fault === 'before') throw failure();
        await next(args).catch(() => undefined);
        if (fault === 'after') throw failure();
        return next(args);
      },
    { step: 'initialize', name: 'faults' },
  );
  return watcher;
}

/** Runs `action` just before the next call of `object[method]`. */
export function beforeNext(object, method, action) {
  const original = object[method].bind(object);
  jest.spyOn(object, method).mockImplementationOnce(async (...args) => {
    await action();
    return original(...args);
  });
}
