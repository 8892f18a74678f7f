import { describeLinkId } from '../../sdk/link-id.js';
import { pluralise } from '../format.js';
import { linkHref } from '../shell/route.js';

const UNFOLDED_LINKS = 10;

/** The links to a blocked domain that still work. */
export function LeftUp({ domain, ids }: { domain: string; ids: readonly string[] }) {
  if (ids.length === 0) return null;
  const links = ids.map((id) => <a href={linkHref(id)}>{describeLinkId(id)}</a>);
  const folded = links.slice(UNFOLDED_LINKS);
  return (
    <div class="stack gap-s whole-line notice flagged left-up">
      <p>
        {pluralise(ids.length, 'link')} to {domain} left up, because an admin cleared {ids.length === 1 ? 'it' : 'them'}
        . Open a link to block it.
      </p>
      <p class="line">{links.slice(0, UNFOLDED_LINKS)}</p>
      {folded.length > 0 && (
        <details>
          <summary>{pluralise(folded.length, 'more link')}</summary>
          <p class="line">{folded}</p>
        </details>
      )}
    </div>
  );
}
