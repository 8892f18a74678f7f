import type { Link } from '../../../../../lambdas/api/types.js';
import { formatTime } from '../../format.js';
import { ListEnd } from '../../loading/states.js';
import { usePagedList } from '../../loading/use-paged-list.js';
import { useSession } from '../../session/session.js';
import { FieldChange } from '../edit/field-change.js';
import { describeAction, describeActor, listDetails, type HistoryEntry } from './history-entry.js';

export function History({ link }: { link: Link }) {
  const { api } = useSession();
  const pages = usePagedList({
    queryKey: ['history', link.id, link.updated_at],
    async read(page) {
      const { history, next_cursor } = await api.getHistory(link.id, page);
      return { items: history, next: next_cursor };
    },
  });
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
  return (
    <li class="row change">
      <div class="row-text">
        <p>
          <span class="strong">{describeAction(entry)}</span> by <bdi>{describeActor(entry)}</bdi>
          {entry.key_id && !entry.actor && <span class="hint"> with key {entry.key_id}</span>}
        </p>
        {listDetails(entry).map(([field, { from, to }]) => (
          <FieldChange field={field} from={from} to={to} isFirst={entry.action === 'created'} />
        ))}
        {entry.action === 'updated' && entry.changes.moderation && (
          <p class="muted">An admin’s clearance ended with the new destination.</p>
        )}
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
