// The edge function, the origin and the console all choose a destination here. CloudFront's runtime is ES 5.1 with
// const, let, arrows and templates: it has no for…of, destructuring, spread, default parameters, classes, Map or URL.
import { QR_MARKER } from './click-event.js';
import type { Plan, PlannedRule, PlannedVariant } from './plan-format.js';
import type { Visitor } from './visitor.js';

export interface Choice {
  /** The name of a rule or of a split's variant, or `default`. */
  readonly variant: string;
  readonly url: string;
}

/** Starts the query parameter that holds the token of an unlock or of a page's Continue. */
export const TOKEN_PARAMETER = '_unlock=';

/** How many of a query's parameters a rule can see. It bounds the function's time. */
const MAX_PARAMETERS = 50;

/** No list holds it. */
const UNKNOWN = '?';

/** Ends a language tag in a plan that covers only itself, and not the tags that start with it. */
export const WHOLE_TAG = '.';

/** ` de `, ` de-at ` and ` de-at. ` for `de-at`: what a rule's list may hold in order to cover the language. */
export function listLanguageRanges(language: string): string[] {
  if (!language || !/^[a-z\d-]{1,35}$/.test(language)) return [];
  let range = '';
  const starts = language.split('-', 4).map((part) => ` ${(range += range ? `-${part}` : part)} `);
  return starts.concat(` ${language}${WHOLE_TAG} `);
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Has a key for each `name=value`, decoded. No property that objects inherit has an equals sign. */
function collectParameters(query: string): Record<string, boolean> {
  const found: Record<string, boolean> = {};
  const parameters = query.replace(/\+/g, ' ').split('&', MAX_PARAMETERS);
  parameters.forEach((parameter) => (found[decode(parameter) + (parameter.indexOf('=') < 0 ? '=' : '')] = true));
  return found;
}

function holdsAny(list: string, members: readonly string[]): boolean {
  for (let at = 0, member; (member = members[at]); at++) if (list.indexOf(member) >= 0) return true;
  return false;
}

function hasAll(parameters: Record<string, boolean>, pairs: readonly string[]): boolean {
  for (let at = 0, pair; (pair = pairs[at]); at++) if (!parameters[pair]) return false;
  return true;
}

function findRule(rules: readonly PlannedRule[], visitor: Visitor): PlannedRule | undefined {
  // No country, system or device is a part of another, so a plain search of a list finds only whole members.
  const country = /^[A-Z]{2}$/.test(visitor.country) ? visitor.country : UNKNOWN;
  const system = visitor.system || UNKNOWN;
  const device = visitor.device || UNKNOWN;
  const ranges = listLanguageRanges(visitor.language);
  let parameters: Record<string, boolean> | undefined;
  // Plain loops, because a call costs the edge's interpreter more than a comparison does.
  for (let at = 0, rule; (rule = rules[at]); at++) {
    const mayMatch =
      (!rule[2] || rule[2].indexOf(country) >= 0) &&
      (!rule[3] || rule[3].indexOf(system) >= 0) &&
      (!rule[4] || rule[4].indexOf(device) >= 0) &&
      (!rule[5] || holdsAny(rule[5], ranges)) &&
      visitor.time >= rule[7] &&
      (rule[8] === 0 || visitor.time < rule[8]);
    if (!mayMatch) continue;
    if (!rule[6] || hasAll((parameters = parameters || collectParameters(visitor.query)), rule[6].split('\n')))
      return rule;
  }
  return undefined;
}

/** A polynomial hash with MurmurHash3's finaliser, from 0 up to 1. If it changes, visitors change their variants. */
function hashToFraction(text: string): number {
  let hash = 0;
  for (let at = text.length; at > 0;) hash = (hash * 65599 + text.charCodeAt(--at)) >>> 0;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 0x100000000;
}

function findVariant(split: readonly PlannedVariant[], id: string, visitor: Visitor): PlannedVariant | undefined {
  if (split.length === 0) return undefined;
  const point = hashToFraction(`${id} ${visitor.identity}`) * split.reduce((total, variant) => total + variant[2], 0);
  let reached = 0;
  return split.find((variant) => (reached += variant[2]) > point);
}

/** The query is passed on byte for byte, except for `#` and for what a header cannot hold. */
export function appendQuery(url: string, query: string): string {
  if (!query) return url;
  const hash = (url + '#').indexOf('#');
  const base = url.slice(0, hash);
  const start = base.indexOf('?');
  const separator = start < 0 ? '?' : start === base.length - 1 || base.slice(-1) === '&' ? '' : '&';
  return base + separator + query.replace(/[^!-~]+|#/g, (run) => encodeURIComponent(run)) + url.slice(hash);
}

/** The visitor's own query. A token can meet a cached answer if its link was opened up since, so the edge drops it too. */
function dropOwnParameters(query: string): string {
  if (query.indexOf(QR_MARKER) < 0 && query.indexOf(TOKEN_PARAMETER) < 0) return query;
  return `&${query}`.replace(new RegExp(`&(?:${QR_MARKER}|${TOKEN_PARAMETER}[^&]*)(?![^&])`, 'g'), '').slice(1);
}

/** The inverse of `formatPlan`. */
export function parsePlan(text: string): Plan {
  const bar = text.indexOf('|');
  const parts = JSON.parse(text.slice(0, bar)) as [Plan['rules'], Plan['split'], boolean];
  return { rules: parts[0], split: parts[1], forward: parts[2], urls: text.slice(bar + 1) };
}

/** The link's id is part of the choice, so that a visitor does not fall on the same side of every split. */
export function chooseDestination(link: { id: string; url: string }, plan: Plan, visitor: Visitor): Choice {
  const chosen = findRule(plan.rules, visitor) || findVariant(plan.split, link.id, visitor);
  if (chosen && !(chosen[1][1] <= plan.urls.length)) throw new Error('The plan is cut short.');
  const url = chosen ? plan.urls.slice(chosen[1][0], chosen[1][1]) : link.url;
  return {
    variant: chosen ? chosen[0] : 'default',
    url: plan.forward ? appendQuery(url, dropOwnParameters(visitor.query)) : url,
  };
}
