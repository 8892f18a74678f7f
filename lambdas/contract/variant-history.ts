// A click is stored under the name that its variant had then. A link remembers enough to put its figures together again.
import type { StoredSettings } from './link-fields.js';

/** Attributes of a link's item. */
export interface VariantHistory {
  /** Names that the link no longer has, each with the present name of the same rule or variant. The latest is last. */
  readonly former_variants?: readonly { readonly from: string; readonly to: string }[];
  /** Before this time, a name in the split may have stood for another destination. */
  readonly split_changed_at?: string;
}

type Routes = Pick<StoredSettings, 'rules' | 'split'>;

const MOST_KEPT = 50;

const listRoutes = ({ rules = [], split = [] }: Routes) => [...rules, ...split];

/** A name that goes while another comes with the same URL is a rename. Several with one URL are paired in order. */
function findRenames(before: Routes, after: Routes): Map<string, string> {
  const listOnlyIn = (routes: Routes, others: Routes) =>
    listRoutes(routes).filter(({ name }) => !listRoutes(others).some((other) => other.name === name));
  const added = listOnlyIn(after, before);
  const renames = new Map<string, string>();
  for (const { name, url } of listOnlyIn(before, after)) {
    const at = added.findIndex((route) => route.url === url);
    for (const route of at < 0 ? [] : added.splice(at, 1)) renames.set(name, route.name);
  }
  return renames;
}

/** What a link remembers once its rules and split have changed from `before` to `after`. */
export function recordVariantChanges(before: Routes & VariantHistory, after: Routes, time: string): VariantHistory {
  const renames = findRenames(before, after);
  const rename = (name: string) => renames.get(name) ?? name;
  const all = [
    ...(before.former_variants ?? []).map(({ from, to }) => ({ from, to: rename(to) })),
    ...Array.from(renames, ([from, to]) => ({ from, to })),
  ];
  const isUsed = (name: string) => listRoutes(after).some((route) => route.name === name);
  const kept = all.filter(({ from }) => !isUsed(from)).slice(-MOST_KEPT);

  const [old = [], next = []] = [before.split, after.split];
  const hasNewSide = next.some(({ name, url }) => !old.some((side) => rename(side.name) === name && side.url === url));
  const reusesName = all.some(({ from, to }) => from !== to && next.some(({ name }) => name === from));
  // A split that ends counts as changed, because the next one may have the same names.
  const isChanged = reusesName || (old.length > 0 && (hasNewSide || next.length === 0));
  return {
    former_variants: kept.length > 0 ? kept : undefined,
    split_changed_at: isChanged ? time : before.split_changed_at,
  };
}

export const getPresentName = ({ former_variants }: VariantHistory, name: string): string =>
  former_variants?.find(({ from }) => from === name)?.to ?? name;

/** The names, and those that they had before. */
export const addFormerNames = ({ former_variants = [] }: VariantHistory, names: readonly string[]): string[] => [
  ...names,
  ...former_variants.filter(({ to }) => names.includes(to)).map(({ from }) => from),
];
