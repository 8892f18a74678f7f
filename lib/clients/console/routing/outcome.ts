import type { Link } from '../../../../lambdas/api/types.js';
import { chooseDestination } from '../../../../lambdas/contract/choose.js';
import { isUsedUp } from '../../../../lambdas/contract/link-status.js';
import { toPlan, type Routing } from '../../../../lambdas/contract/plan.js';
import type { SplitVariant } from '../../../../lambdas/contract/rules.js';
import type { Visitor } from '../../../../lambdas/contract/visitor.js';
import type { Settings } from '../links/edit/draft.js';

export type CheckedLink = Settings & Pick<Link, 'status' | 'has_password' | 'used_clicks'>;

export type Outcome =
  | { readonly kind: 'off' | 'not started' | 'gone' }
  | { readonly kind: 'before' | 'expired' | 'default'; readonly url: string }
  | { readonly kind: 'rule'; readonly index: number; readonly url: string }
  | { readonly kind: 'split'; readonly variants: SplitVariant[] };

/** What the service would do for the visitor, at the visitor's time. */
export function findOutcome(link: CheckedLink, visitor: Visitor): Outcome {
  const choose = (url: string, { rules }: Routing = {}) => {
    const plan = toPlan({ rules, forward_query: link.forward_query });
    // The id matters only to a split, of which every variant is shown.
    return plan ? chooseDestination({ id: '', url }, plan, visitor) : { variant: 'default', url };
  };

  if (['disabled', 'blocked', 'deleted'].includes(link.status)) return { kind: 'off' };
  if (isUsedUp(link) || (link.expires_at && Date.parse(link.expires_at) <= visitor.time)) {
    return link.expired_url ? { kind: 'expired', url: choose(link.expired_url).url } : { kind: 'gone' };
  }
  if (link.starts_at && visitor.time < Date.parse(link.starts_at)) {
    return link.before_url ? { kind: 'before', url: choose(link.before_url).url } : { kind: 'not started' };
  }

  // A draft's names may be empty or repeated, so each rule goes by its position.
  const rules = link.rules.map((rule, index) => ({ ...rule, name: String(index) }));
  const { variant, url } = choose(link.url, { rules });
  if (variant !== 'default') return { kind: 'rule', index: Number(variant), url };
  if (link.split.length === 0) return { kind: 'default', url };
  return { kind: 'split', variants: link.split.map((each) => ({ ...each, url: choose(each.url).url })) };
}
