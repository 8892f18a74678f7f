// What the test files of one Jest worker share, as `globalThis.worker`. Node loads this file and what it imports, so
// they outlive a test file, and must be plain JavaScript.
import { fileURLToPath } from 'node:url';
import { spawnServe } from './spawn-serve.js';

/** Jest does not say when a worker has run its last file, so a pause between files stands for that. */
const IDLE_MS = 300;

const root = fileURLToPath(new URL('../..', import.meta.url));
const checkers = new Map();
let service, browser, idle;

export const shared = {
  getService: () => (service ??= spawnServe({ root })),
  getBrowser: () => (browser ??= import('./chromium.js').then(({ launchChromium }) => launchChromium())),
  /** Compiling an OpenAPI document's schemas is slow, and services differ mostly in their address. */
  async getChecker({ servers, ...document }) {
    const { responseChecker } = await import('./openapi.js');
    const text = JSON.stringify(document);
    if (!checkers.has(text)) checkers.set(text, responseChecker(JSON.parse(text)));
    return checkers.get(text);
  },
};

function close() {
  // A start that failed has already failed its test.
  void Promise.allSettled([service?.then(({ stop }) => stop('SIGKILL')), browser?.then((one) => one.close())]);
  service = browser = undefined;
}

export const hold = () => clearTimeout(idle);

export function release() {
  if (service || browser) idle = setTimeout(close, IDLE_MS);
}
