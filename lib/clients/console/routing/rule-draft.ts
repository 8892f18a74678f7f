import type { Conditions, Device, Rule, System } from '../../../../lambdas/contract/rules.js';
import { readTime, toTypedTime, type TypedTime } from '../controls/typed-time.js';
import { readList } from './typed-list.js';
import { countries, languages } from './vocabulary.js';

export interface Parameter {
  readonly name: string;
  readonly value: string;
}

export interface ConditionDrafts {
  /** Names or codes, with commas between them. So are `languages`. */
  readonly countries: string;
  readonly systems: System[];
  readonly devices: Device[];
  readonly languages: string;
  readonly query: Parameter[];
  readonly period: { readonly from: TypedTime; readonly until: TypedTime };
}

export type ConditionName = keyof ConditionDrafts;

export interface RuleDraft {
  /** Tells rules apart while they are renamed and moved. */
  readonly key: number;
  readonly name: string;
  readonly url: string;
  readonly conditions: Partial<ConditionDrafts>;
}

export const blankConditions: ConditionDrafts = {
  countries: '',
  systems: [],
  devices: [],
  languages: '',
  query: [{ name: '', value: '' }],
  period: { from: toTypedTime(), until: toTypedTime() },
};

export const conditionNames = Object.keys(blankConditions) as ConditionName[];

export const toRuleDraft = ({ name, url, if: when }: Rule, key: number): RuleDraft => ({
  key,
  name,
  url,
  conditions: {
    countries: when.countries?.join(', '),
    systems: when.systems,
    devices: when.devices,
    languages: when.languages?.join(', '),
    query: when.query && Object.entries(when.query).map(([parameter, value]) => ({ name: parameter, value })),
    period: (when.from ?? when.until) ? { from: toTypedTime(when.from), until: toTypedTime(when.until) } : undefined,
  },
});

export function toRule({ name, url, conditions: typed }: RuleDraft): Rule {
  const conditions = {
    countries: typed.countries === undefined ? undefined : readList(typed.countries, countries).codes,
    systems: typed.systems,
    devices: typed.devices,
    languages: typed.languages === undefined ? undefined : readList(typed.languages, languages).codes,
    query: typed.query && Object.fromEntries(typed.query.map((pair) => [pair.name.trim(), pair.value.trim()])),
    from: typed.period && readTime(typed.period.from),
    until: typed.period && readTime(typed.period.until),
  } satisfies Record<keyof Conditions, unknown>;
  return { name: name.trim(), if: conditions, url };
}
