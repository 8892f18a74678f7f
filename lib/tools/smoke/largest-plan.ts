import { limits } from '../../../lambdas/contract/limits.js';
import { formatPlan, toPlan } from '../../../lambdas/contract/plan.js';
import type { Rule } from '../../../lambdas/contract/rules.js';

/** Rules that bring a link to `url` exactly to the limit of its plan. Each is chosen by its `rule` parameter. */
export function buildLargestRules(url: string): Rule[] {
  const urlLength = Math.floor((limits.url - url.length) / limits.rules);
  const build = (padding: number): Rule[] =>
    Array.from({ length: limits.rules }, (_, index) => {
      const name = String(index).padStart(2, '0');
      const share = Math.floor((padding + index) / limits.rules);
      return { name, if: { query: { rule: name + 'x'.repeat(share) } }, url: `${url}/${name}`.padEnd(urlLength, 'x') };
    });
  const plan = toPlan({ rules: build(0) });
  return build(limits.planBytes - url.length - (plan ? formatPlan(plan).length : 0));
}
