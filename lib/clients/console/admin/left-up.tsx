import { describeLinkId } from '../../sdk/link-id.js';
import { pluralise } from '../format.js';
import { linkHref } from '../shell/route.js';

const UNFOLDED_LINKS = 10;

/** The links to a blocked domain that still work. */
export function LeftUp({ domain, ids }: { domain: string; ids: readonly string[] }) {
  if (ids.length === 0) return null;
  const folded = ids.slice(UNFOLDED_LINKS);
  return (
    <div class="notice flagged left-up">
      <p>
        {pluralise(ids.length, 'link')} to {domain} left up, because an admin cleared {ids.length === 1 ? 'it' : 'them'}
        . Open a link to block it.
      </p>
      <Links ids={ids.slice(0, UNFOLDED_LINKS)} />
      {folded.length > 0 && (
        <details>
          <summary>{pluralise(folded.length, 'more link')}</summary>
          <Links ids={folded} />
        </details>
      )}
    </div>
  );
}

function Links({ ids }: { ids: readonly string[] }) {
  return (
    <p class="line">
      {ids.map((id) => (
        <a key={id} href={linkHref(id)}>
          {describeLinkId(id)}
        </a>
      ))}
    </p>
  );
}
