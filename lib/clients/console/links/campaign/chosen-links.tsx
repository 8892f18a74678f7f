import type { ComponentChildren } from 'preact';
import type { Link } from '../../../../../lambdas/api/types.js';
import type { LinkFilter } from '../../../sdk/api-client.js';
import { listAllLinks } from '../../../sdk/campaign/selection.js';
import { formatList } from '../../format.js';
import { Answer } from '../../loading/states.js';
import { useOnce } from '../../loading/use-once.js';
import { useSession } from '../../session/session.js';
import type { Chosen } from '../list/use-selection.js';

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

/** Says which links are chosen, unless they are all on screen. */
export function ChosenFilter({ chosen }: { chosen: Chosen }) {
  if ('links' in chosen) return null;
  return (
    <p class="muted">
      {describeFilter(chosen.filter)}
      {chosen.except.size > 0 && ', except those you unticked'}.
    </p>
  );
}

/** Finds all the chosen links before it shows what can be done with them. */
export function ChosenLinks({ chosen, children }: { chosen: Chosen; children: (links: Link[]) => ComponentChildren }) {
  const { api } = useSession();
  async function load({ signal }: { signal: AbortSignal }): Promise<Link[]> {
    if ('links' in chosen) return chosen.links;
    const listed = await listAllLinks(api, chosen.filter, signal);
    return listed.filter(({ id }) => !chosen.except.has(id));
  }
  const links = useOnce(load);
  return (
    <div class="stack">
      <ChosenFilter chosen={chosen} />
      <Answer query={links}>{children}</Answer>
    </div>
  );
}
