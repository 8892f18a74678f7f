// What the console calls the names that clicks are counted under.
import { OTHER, UNKNOWN } from '../../../../lambdas/contract/breakdowns.js';
import type { ClickFilterName } from '../../../../lambdas/contract/click-filters.js';
import { countries } from '../../../../lambdas/contract/vocabulary.js';
import { capitalised } from '../format.js';

const builtInVariants = new Map([
  ['default', 'Default'],
  ['before', 'Before the start'],
  ['expired', 'After expiry'],
]);

/** For the names that are codes. Any other, such as a host or iOS, keeps its spelling. */
const wordings: Partial<Record<ClickFilterName, (name: string) => string>> = {
  country: (code) => countries.getName(code),
  referrer: (name) => (name === 'direct' ? 'Direct' : name),
  device: capitalised,
  variant: (name) => builtInVariants.get(name) ?? name,
  qr: (flag) => (flag === 'true' ? 'Scanned' : 'Not scanned'),
};

export const describeName = (filter: ClickFilterName, name: string): string =>
  name === UNKNOWN || name === OTHER ? capitalised(name) : (wordings[filter]?.(name) ?? name);

export const QR_LABEL = 'QR code';

export const describeFilter = (filter: ClickFilterName): string => (filter === 'qr' ? QR_LABEL : capitalised(filter));
