import type { HistoryPage, Link } from '../../../lambdas/api/types.js';
import { linkFields } from '../../../lambdas/contract/link-fields.js';
import { capitalised, formatTime } from '../format.js';
import { ListEnd } from '../loading/states.js';
import { usePages } from '../loading/use-pages.js';
import { useSession } from '../session/session.js';

type HistoryEntry = HistoryPage['history'][number];

/** By any name, because a tab that was open during an upgrade may meet a newer field. */
const fields: Partial<Record<string, { label: string; default?: unknown }>> = linkFields;

export function History({ link }: { link: Link }) {
  const { api } = useSession();
  const pages = usePages(
    async (page) => {
      const { history, next_cursor } = await api.getHistory(link.code, page);
      return [history, next_cursor];
    },
    [link.code, link.updated_at],
  );
  return (
    <section class="card" aria-label="History">
      <h2 class="card-head">History</h2>
      <ol class="rows">
        {pages.items.map((entry) => (
          <Change key={entry.version} entry={entry} />
        ))}
      </ol>
      <ListEnd pages={pages} shown={pages.items.length} />
    </section>
  );
}

function Change({ entry }: { entry: HistoryEntry }) {
  // The action, "Deleted" or "Restored", already describes this field.
  const changes = Object.entries(entry.changes).filter(([field]) => field !== 'deleted_at');
  return (
    <li class="row change">
      <div class="row-text">
        <p>
          <span class="strong">{capitalised(entry.action)}</span> by <bdi>{entry.by}</bdi>
          {entry.key_id && <span class="hint"> with key {entry.key_id}</span>}
        </p>
        {changes.map(([field, { from, to }]) => (
          <p class="muted long-url">
            {capitalised(fields[field]?.label ?? field.replaceAll('_', ' '))}:{' '}
            {entry.action !== 'created' && (
              <>
                <bdi>{describe(field, from)}</bdi> →{' '}
              </>
            )}
            <bdi class="now">{describe(field, to)}</bdi>
          </p>
        ))}
        {entry.reason && (
          <p class="muted">
            Reason: <bdi>{entry.reason}</bdi>
          </p>
        )}
      </div>
      <time class="muted" dateTime={entry.at}>
        {formatTime(entry.at)}
      </time>
    </li>
  );
}

/** The history gives null for a field at its default. */
function describe(field: string, given: unknown): string {
  if (field === 'expires_at') return typeof given === 'string' ? formatTime(given) : 'never';
  const value = given ?? fields[field]?.default ?? 'none';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.join(', ') || 'none';
  return typeof value === 'string' ? value : JSON.stringify(value);
}
