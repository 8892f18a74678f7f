import type { Link } from '../../../../lambdas/api/types.js';
import { describeRules, describeSplit, RouteList, type Route } from './route-list.js';
import { VisitorCheck } from './visitor-check.js';

/** In the order in which they are tried. */
function listRoutes({ url, before_url, expired_url, rules, split }: Link): Route[] {
  const rest = rules.length > 0 ? 'everyone else' : 'everyone';
  return [
    ...(before_url ? [{ name: 'Before the start', url: before_url }] : []),
    ...(expired_url ? [{ name: 'After expiry', url: expired_url }] : []),
    ...describeRules(rules),
    ...describeSplit(split).map((route) => ({ ...route, who: `${route.who ?? ''} of ${rest}` })),
    ...(split.length > 0 ? [] : [{ name: 'Destination', who: rest, url }]),
  ];
}

/** Nothing for a link that redirects everyone to one place. */
export function RoutingPanel({ link }: { link: Link }) {
  const routes = listRoutes(link);
  if (routes.length === 1 && !link.starts_at && !link.has_password && !link.max_clicks) return null;
  return (
    <section class="card padded routing" aria-label="Routing">
      <div class="stack">
        <h2>Routing</h2>
        <RouteList routes={routes} />
      </div>
      <VisitorCheck link={link} />
    </section>
  );
}
