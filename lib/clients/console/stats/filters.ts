import {
  clickFilterNames,
  type ClickFilterName,
  type ClickFilters,
} from '../../../../lambdas/contract/click-filters.js';
import { pushQuery, type Query } from '../shell/route.js';

/** The filters as the address has them, with one value each. */
export type Filters = Partial<Record<ClickFilterName, string>>;

export const listFilters = (query: Query) =>
  clickFilterNames.flatMap((name) => (query[name] ? [[name, query[name]] as const] : []));

export const parseFilters = (query: Query): Filters => Object.fromEntries(listFilters(query));

export const hasFilters = (filters: Filters): boolean => listFilters(filters).length > 0;

export const toClickFilters = (filters: Filters): ClickFilters =>
  Object.fromEntries(listFilters(filters).map(([name, value]) => [name, [value]]));

export const removeFilters = (names: readonly ClickFilterName[]): void =>
  pushQuery(Object.fromEntries(names.map((name) => [name, undefined])));

export interface Toggle {
  readonly isPressed: boolean;
  readonly press: () => void;
}

/** Sets or removes the filter `name`. A city's `wanted` has its country too, because many countries have a Paris. */
export function createToggle(filters: Filters, name: ClickFilterName, wanted: Filters): Toggle {
  const isPressed = listFilters(wanted).every(([each, value]) => filters[each] === value);
  return { isPressed, press: () => (isPressed ? removeFilters([name]) : pushQuery(wanted)) };
}
