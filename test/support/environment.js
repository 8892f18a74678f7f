import './offline.js';
import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';
import { hold, release, shared } from './worker.js';

// Date and the timers are left out, because fake timers replace them.
const GLOBALS = `Array, ArrayBuffer, BigInt, Boolean, Buffer, DataView, Error, Function, JSON, Map, Math,
  Number, Object, Promise, Reflect, RegExp, Set, String, Symbol, TextDecoder, TextEncoder, Uint8Array, URL, WeakMap,
  encodeURIComponent, parseInt, process`;

/**
 * Jest's Node environment, made faster. In a `vm` context every read of a global goes through an interceptor, which
 * slows a hot loop many times over. A `const` at the top of the context shadows the global, and is read directly.
 */
export default class extends TestEnvironment {
  async setup() {
    await super.setup();
    runInContext(`const { ${GLOBALS} } = globalThis;`, this.context);
    this.global.worker = shared;
    hold();
  }

  async teardown() {
    release();
    await super.teardown();
  }
}
