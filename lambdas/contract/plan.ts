import { listLanguageRanges } from './choose.js';
import { listRelatedTags } from './languages.js';
import { limits } from './limits.js';
import type { Plan, PlannedRule, Span } from './plan-format.js';
import type { Rule, SplitVariant } from './rules.js';

export interface Routing {
  readonly rules?: readonly Rule[] | null;
  readonly split?: readonly SplitVariant[] | null;
  readonly forward_query?: boolean | null;
}

/** A rule, with the place of its URL in the plan. */
type PlacedRule = Omit<Rule, 'url'> & { readonly url: Span };

const toPlannedRule = ({ name, if: when, url }: PlacedRule): PlannedRule => [
  name,
  url,
  when.countries?.join(' ') ?? '',
  when.systems?.join(' ') ?? '',
  when.devices?.join(' ') ?? '',
  when.languages ? ` ${when.languages.join(' ')} ` : '',
  Object.entries(when.query ?? {})
    .map((pair) => pair.join('='))
    .join('\n'),
  when.from ? Date.parse(when.from) : 0,
  // A time of zero would be no condition.
  when.until ? Date.parse(when.until) || -1 : 0,
];

const withLanguages = (rule: PlacedRule, languages: string[]): PlacedRule => ({
  ...rule,
  if: { ...rule.if, languages },
});

/**
 * Widens each rule to its languages' related tags. A later rule that names such a tag, or a narrower one, must keep its
 * visitors: with rules for `no` and then `nn`, the first gets `nn` only in a copy that comes after the second.
 */
function addRelatedLanguages(rules: readonly PlacedRule[]): readonly PlacedRule[] {
  const lastNamedAt = new Map(
    rules.flatMap((rule, at) =>
      (rule.if.languages ?? []).flatMap(listLanguageRanges).map((range) => [range.trim(), at] as const),
    ),
  );
  const placed = rules.flatMap((rule, at) => {
    const own = rule.if.languages;
    if (!own) return [{ at, rule }];
    const tagsAt = new Map([[at, new Set(own)]]);
    for (const tag of own.flatMap(listRelatedTags)) {
      const place = Math.max(at, lastNamedAt.get(tag) ?? at);
      tagsAt.set(place, (tagsAt.get(place) ?? new Set<string>()).add(tag));
    }
    return Array.from(tagsAt, ([place, tags]) => ({
      at: place === at ? at : place + 0.5,
      rule: withLanguages(rule, [...tags]),
    }));
  });
  return placed.sort((a, b) => a.at - b.at).map(({ rule }) => rule);
}

function buildPlan({ rules, split, forward_query }: Routing, widen: typeof addRelatedLanguages): Plan | undefined {
  if (!rules?.length && !split?.length && !forward_query) return undefined;
  let urls = '';
  const add = (url: string): Span => [urls.length, (urls += url).length];
  return {
    rules: widen((rules ?? []).map((rule) => ({ ...rule, url: add(rule.url) }))).map(toPlannedRule),
    split: (split ?? []).map(({ name, url, weight }) => [name, add(url), weight]),
    forward: forward_query ?? false,
    urls,
  };
}

/** Undefined if every visitor gets the same destination. */
export const toPlan = (routing: Routing): Plan | undefined => buildPlan(routing, addRelatedLanguages);

/** The plan without related language tags. A link's limits count only what its owner wrote. */
export const toWrittenPlan = (routing: Routing): Plan | undefined => buildPlan(routing, (rules) => rules);

/** JSON in ASCII, which a header can hold, then a bar, and then the URLs. */
export function formatPlan({ rules, split, forward, urls }: Plan): string {
  const escape = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `${JSON.stringify([rules, split, forward]).replace(/[^ -~]|\|/g, escape)}|${urls}`;
}

/** What `limits.conditionBytes` and `limits.planBytes` count, for a link to `url`. */
export function measurePlan(url: string, plan: Plan): { conditionBytes: number; planBytes: number } {
  const { length } = formatPlan(plan);
  return { conditionBytes: length - plan.urls.length, planBytes: url.length + length };
}

/** Related language tags can take a valid link's plan over the limits. The origin must then choose by itself. */
export function fitsEdge(url: string, plan: Plan): boolean {
  const { conditionBytes, planBytes } = measurePlan(url, plan);
  return conditionBytes <= limits.conditionBytes && planBytes <= limits.planBytes;
}
