import type { Service } from '../../sdk/requests.js';
import { isLoopback, parseServiceUrl } from '../../sdk/node/http-transport.js';
import { findRunningStack } from '../../../local/discovery.js';
import { usageError } from './errors.js';
import { readSavedSession } from './saved-session.js';
import type { Terminal } from './terminal.js';
import { quote } from './text.js';

/** The local stack's data folder. */
export const locateData = (terminal: Terminal, typed = terminal.io.env.SHORTLINK_DATA): string =>
  terminal.resolvePath(typed?.trim() || '.shortlink');

/** The key is SHORTLINK_KEY, or else the session saved for that service, or else the local stack's admin key. */
export function locateService(terminal: Terminal, address = terminal.io.env.SHORTLINK_URL): Service {
  const given = parseKey(terminal.io.env.SHORTLINK_KEY);
  const { origin, key: adminKey } = findService(terminal, address);
  const key = given ?? readSavedSession(terminal.io, origin) ?? adminKey;
  const { protocol, host } = new URL(origin);
  if (key && protocol === 'http:' && !isLoopback(host)) {
    terminal.note(`Warning: the key travels unencrypted to ${origin}. Use https.`);
  }
  return { origin, key };
}

/** The service at `address`, or else the stack on this machine, whose admin key is never sent elsewhere. */
function findService(terminal: Terminal, address: string | undefined): Service {
  const url = address?.trim() ? requireServiceUrl(address.trim()) : undefined;
  if (url && !isLoopback(url.host)) return { origin: url.origin };

  const stack = findRunningStack(locateData(terminal));
  if (stack && (!url || withNumericHost(url.origin) === withNumericHost(new URL(stack.url).origin))) {
    return { origin: new URL(stack.url).origin, key: stack.adminKey };
  }
  if (url) return { origin: url.origin };
  throw usageError(
    'No service to talk to. Set SHORTLINK_URL and SHORTLINK_KEY, or start one here with "shortlink serve".',
  );
}

const withNumericHost = (origin: string): string => origin.replace('//localhost', '//127.0.0.1');

function requireServiceUrl(address: string): URL {
  const url = parseServiceUrl(address);
  if (url) return url;
  throw usageError(`${quote(address)} is not the address of a service. Give one such as https://s.example.com.`);
}

function parseKey(setting = ''): string | undefined {
  const key = setting.trim();
  if (/[^ -~]/.test(key)) throw usageError('SHORTLINK_KEY holds a character that no key has. Copy the key again.');
  return key || undefined;
}
