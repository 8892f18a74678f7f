import type { Conditions, Device, System } from '../../../../lambdas/contract/rules.js';
import { formatTime } from '../format.js';
import { countries, languages } from '../../../../lambdas/contract/vocabulary.js';

export const systemLabels: Record<System, string> = {
  ios: 'iOS',
  android: 'Android',
  windows: 'Windows',
  macos: 'macOS',
  linux: 'Linux',
};

export const deviceLabels: Record<Device, string> = { mobile: 'Phone', tablet: 'Tablet', desktop: 'Desktop' };

/** Such as `Rule 2 (“uk”)`. */
export const nameItem = (kind: 'Rule' | 'Variant', index: number, name: string): string =>
  `${kind} ${index + 1}${name.trim() && ` (“${name.trim()}”)`}`;

const eitherOf = new Intl.ListFormat('en', { type: 'disjunction' });

export function describeConditions(when: Conditions): string {
  const parts = [
    when.countries && `in ${eitherOf.format(when.countries.map(countries.getName))}`,
    when.systems && `on ${eitherOf.format(when.systems.map((system) => systemLabels[system]))}`,
    when.devices && `on a ${eitherOf.format(when.devices.map((device) => deviceLabels[device].toLowerCase()))}`,
    when.languages && `prefers ${eitherOf.format(when.languages.map(languages.getName))}`,
    ...Object.entries(when.query ?? {}).map(([name, value]) => `with ${name}=${value}`),
    when.from && `from ${formatTime(when.from)}`,
    when.until && `until ${formatTime(when.until)}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** A weight's part of all `weights`, as a percentage. */
export function formatShare(weight: number, weights: readonly number[]): string {
  const share = weight / weights.reduce((total, each) => total + each, 0) || 0;
  const digits = share < 0.001 ? { maximumSignificantDigits: 1 } : { maximumFractionDigits: 1 };
  return share.toLocaleString(undefined, { style: 'percent', ...digits });
}
