import { conditionLabels, nameItem } from './labels.js';
import { conditionNames, toRule, type ConditionName, type RuleDraft } from './rule-draft.js';
import { describeUnknown, readList } from './typed-list.js';
import type { VariantDraft } from './variant-draft.js';
import { countries, languages, type Vocabulary } from './vocabulary.js';

function findUnknown(text: string | undefined, vocabulary: Vocabulary): string | undefined {
  const [unknown] = readList(text ?? '', vocabulary).unknown;
  return unknown && describeUnknown(unknown, vocabulary);
}

function findRuleFault(rule: RuleDraft): string | undefined {
  const { conditions } = rule;
  const given = conditionNames.filter((name) => conditions[name] !== undefined);
  if (given.length === 0) return 'Add a condition, or remove the rule.';
  const unknown = findUnknown(conditions.countries, countries) ?? findUnknown(conditions.languages, languages);
  if (unknown) return unknown;

  const { from, until, query = {}, ...lists } = toRule(rule).if;
  const isEmpty = (name: ConditionName) =>
    name === 'period' ? !from && !until : name === 'query' ? Object.hasOwn(query, '') : !lists[name]?.length;
  const empty = given.find(isEmpty);
  if (empty) return `Fill in the condition “${conditionLabels[empty]}”, or remove it.`;
  if (Object.keys(query).length < (conditions.query?.length ?? 0)) return 'A query parameter is named twice.';
  return from && until && from >= until ? '“Until” must be after “From”.' : undefined;
}

/** The first thing that keeps the rules or the split from having a meaning. The API checks the rest. */
export function findRoutingFault({ rules, split }: { rules: RuleDraft[]; split: VariantDraft[] }): string | undefined {
  for (const [index, rule] of rules.entries()) {
    const fault = findRuleFault(rule);
    if (fault) return `${nameItem('Rule', index, rule.name)}: ${fault}`;
  }
  const index = split.findIndex(({ weight }) => !(Number(weight) > 0));
  const variant = split[index];
  return variant && `${nameItem('Variant', index, variant.name)}: The weight must be above 0.`;
}
