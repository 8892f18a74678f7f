import { collectWellKnown, WELL_KNOWN_FILE } from '../../../lambdas/contract/domains.js';
import type { Settings } from '../settings/props.js';
import type { ShortlinkFunction } from './shortlink-function.js';

/** The files go in a layer: they are too large for the environment, and the function can reach no other store. */
export function serveWellKnown(redirect: ShortlinkFunction, { wellKnown, domains = [] }: Settings): void {
  const text = collectWellKnown(wellKnown, domains);
  if (text !== undefined) redirect.useFile('wellKnownFile', { id: 'WellKnown', file: WELL_KNOWN_FILE, text });
}
