import type { ComponentChildren } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import type { LinkFilter } from '../../../sdk/api-client.js';
import { listAllLinks } from '../../../sdk/campaign/selection.js';
import { formatList } from '../../format.js';
import { Await } from '../../loading/states.js';
import { useLoad } from '../../loading/use-load.js';
import { useSession } from '../../session/session.js';
import type { Chosen } from '../list/use-selection.js';

/** Aborts when the component leaves the screen. */
export function useLeaveSignal(): AbortSignal {
  const controller = useMemo(() => new AbortController(), []);
  useEffect(() => () => controller.abort(), []);
  return controller.signal;
}

/** Such as "All your links with the tag “spring”". */
export function describeFilter({ q, tag, status, domain, owner }: LinkFilter): string {
  const whose = owner === '*' ? 'Everyone’s links' : owner ? `All links of ${owner}` : 'All your links';
  const parts = [
    q && `the text “${q}”`,
    tag && `the tag “${tag}”`,
    status && `the status ${status}`,
    domain && `the domain ${domain}`,
  ];
  const given = parts.filter((part): part is string => Boolean(part));
  return given.length > 0 ? `${whose} with ${formatList(given)}` : whose;
}

/** Finds all the chosen links before it shows what can be done with them. */
export function ChosenLinks({ chosen, children }: { chosen: Chosen; children: (links: Link[]) => ComponentChildren }) {
  const { api } = useSession();
  const signal = useLeaveSignal();
  async function load(): Promise<Link[]> {
    if ('links' in chosen) return chosen.links;
    const listed = await listAllLinks(api, chosen.filter, signal);
    return listed.filter(({ id }) => !chosen.except.has(id));
  }
  const links = useLoad(load, [chosen], { refresh: false });
  const but = 'except' in chosen && chosen.except.size > 0 ? ', except those you unticked' : '';
  return (
    <div class="stack">
      {'filter' in chosen && (
        <p class="muted">
          {describeFilter(chosen.filter)}
          {but}.
        </p>
      )}
      <Await loaded={links}>{children}</Await>
    </div>
  );
}
