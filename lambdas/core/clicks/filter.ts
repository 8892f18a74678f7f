import { breakdowns, splitCity, type Breakdown } from '../../contract/breakdowns.js';
import type { ClickFilters } from '../../contract/click-filters.js';
import { addFormerNames, type VariantHistory } from '../../contract/variant-history.js';
import { COLUMNS, toName } from './columns.js';
import type { Rows } from './rows.js';

/** Gives a test of each of the rows. */
export type RowFilter = (rows: Rows) => (index: number) => boolean;

const ACCENTS = /[\u0300-\u036f]/g;

/** Letter case and accents do not count, except in variants, two of which may differ in nothing else. */
const normalise = ({ name }: Breakdown, text: string): string =>
  name === 'variant' ? text : text.normalize('NFD').replace(ACCENTS, '').toLowerCase();

export const hasFilters = (filters: ClickFilters): boolean => Object.keys(filters).length > 0;

/** For one link's clicks: a variant also matches those that it got under its former names. */
export const matchFormerNames = (filters: ClickFilters, history: VariantHistory): ClickFilters =>
  filters.variant ? { ...filters, variant: addFormerNames(history, filters.variant) } : filters;

export function createFilter(filters: ClickFilters): RowFilter {
  const tests = breakdowns.flatMap((breakdown): [column: string, (text: string) => boolean][] => {
    const wanted = new Set(filters[breakdown.name]?.map((value) => normalise(breakdown, value)));
    const read = (text: string) => (breakdown.name === 'city' ? splitCity(toName(text)).city : toName(text));
    return wanted.size > 0 ? [[breakdown.column, (text) => wanted.has(normalise(breakdown, read(text)))]] : [];
  });
  const { qr } = filters;
  if (qr) tests.push([COLUMNS.scan, (text) => qr.includes(String(text !== ''))]);
  return (rows) => {
    const columns = tests.map(([column, test]) => rows.mapText(column, test));
    return (index) => columns.every((holds) => holds(index));
  };
}
