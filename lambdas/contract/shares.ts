import { CONSOLE_PATH } from './routes.js';

export const shareLimits = {
  /** Those that still work. */
  perOwner: 100,
  /** For each share, whoever reads it. */
  readsPerHour: 300,
  /** A rarer name counts as `other`, because it would describe one visitor. */
  leastClicks: 5,
  /** How long the key of a share that has ended or expired is told so. After that it is unknown. */
  endedDays: 30,
} as const;

/** An API key starts with `sl_`, so no release looks for a share's key among the API keys. */
export const SHARE_KEY_PREFIX = 'sls_';

export const SHARE_ID_PREFIX = 'sh_';

const KEY = new RegExp(`${SHARE_KEY_PREFIX}([\\da-f]+)_[\\da-f]*`);

/** The key in a share's URL, without the punctuation that a mail or a chat may have added to it. */
export const findShareKey = (text: string): string | undefined => KEY.exec(text)?.[0];

/** The id of the share whose key or URL this is. */
export function findShareId(text: string): string | undefined {
  const name = KEY.exec(text)?.[1];
  return name && SHARE_ID_PREFIX + name;
}

/** The console's page for a shared report. The share's key follows. */
export const SHARED_PAGE = '/shared/';

/** The key is in the fragment, which a browser sends neither to the server nor in a `Referer`. */
export const formatShareUrl = (baseUrl: string, key: string): string =>
  `${baseUrl}${CONSOLE_PATH}#${SHARED_PAGE}${key}`;
