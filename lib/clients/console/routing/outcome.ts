import type { Link } from '../../../../lambdas/api/types.js';
import { chooseDestination } from '../../../../lambdas/contract/choose.js';
import { findDetour, predictStatuses, type LinkStatus } from '../../../../lambdas/contract/link-status.js';
import { toPlan, type Routing } from '../../../../lambdas/contract/plan.js';
import type { SplitVariant } from '../../../../lambdas/contract/rules.js';
import type { Visitor } from '../../../../lambdas/contract/visitor.js';
import { formatList } from '../format.js';
import type { Settings } from '../links/edit/draft.js';
import { nameItem } from './labels.js';

export type CheckedLink = Settings & Pick<Link, 'statuses' | 'has_password' | 'used_clicks'>;

export interface Outcome {
  /** What the visitor meets on the way. */
  readonly steps: string[];
  /** Says what happens, and leads up to `url` or `split`. */
  readonly verdict: string;
  readonly url?: string;
  readonly split?: SplitVariant[];
}

/** What the service would do for the visitor, at the visitor's time. */
export function findOutcome(link: CheckedLink, visitor: Visitor): Outcome {
  const choose = (url: string, { rules }: Routing = {}) => {
    const plan = toPlan({ rules, forward_query: link.forward_query });
    // The id matters only to a split, of which every variant is shown.
    return plan ? chooseDestination({ id: '', url }, plan, visitor) : { variant: 'default', url };
  };
  const statuses = predictStatuses(link, visitor.time);
  const [status] = statuses;
  const warning = statuses.includes('flagged') ? ['sees a warning'] : [];

  if (status !== 'active' && status !== 'flagged') {
    const cause = describeCause(statuses);
    const detour = findDetour(link, status);
    // A detour is not behind the password or the click limit.
    if (detour) return { steps: warning, verdict: `${cause} The visitor goes to:`, url: choose(detour.url).url };
    return { steps: [], verdict: `${cause} The visitor is told ${status === 'scheduled' ? 'so' : 'that it is gone'}.` };
  }

  const steps = [
    ...warning,
    ...(link.has_password ? ['enters the password'] : []),
    ...(link.max_clicks === null ? [] : ['presses a button that uses one click']),
  ];
  // A draft's names may be empty or repeated, so each rule goes by its position.
  const rules = link.rules.map((rule, index) => ({ ...rule, name: String(index) }));
  const { variant, url } = choose(link.url, { rules });
  const rule = link.rules[Number(variant)];
  if (rule)
    return { steps, verdict: `${nameItem('Rule', Number(variant), rule.name)} matches. The visitor goes to:`, url };

  const unmatched = rules.length > 0 ? 'No rule matches. ' : '';
  if (link.split.length === 0) return { steps, verdict: `${unmatched}The visitor goes to the destination:`, url };
  const split = link.split.map((each) => ({ ...each, url: choose(each.url).url }));
  return { steps, verdict: `${unmatched}The split gives the visitor one of these:`, split };
}

function describeCause(statuses: readonly LinkStatus[]): string {
  if (statuses[0] === 'scheduled') return 'The link has not started.';
  if (statuses[0] === 'expired') return 'The link has expired or used up its clicks.';
  return `The link is ${formatList(statuses)}.`;
}
