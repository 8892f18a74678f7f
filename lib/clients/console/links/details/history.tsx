import type { Link } from '../../../../../lambdas/api/types.js';
import { jobLimits } from '../../../../../lambdas/contract/jobs.js';
import { can } from '../../../../../lambdas/contract/permissions.js';
import { DAY_MS } from '../../../../../lambdas/contract/time.js';
import { useDialog } from '../../controls/use-dialog.js';
import { formatTime } from '../../format.js';
import { ListEnd } from '../../loading/states.js';
import { usePagedList } from '../../loading/use-paged-list.js';
import { useSession } from '../../session/session.js';
import { jobHref } from '../../shell/route.js';
import { FieldChange } from '../edit/field-change.js';
import { describeAction, describeActor, listDetails, type HistoryEntry } from './history-entry.js';
import { UndoChangeDialog } from './undo-change-dialog.js';

export function History({ link }: { link: Link }) {
  const { api } = useSession();
  const [dialog, open] = useDialog();
  const pages = usePagedList({
    queryKey: ['history', link.id, link.updated_at],
    async read(page) {
      const { history, next_cursor } = await api.getHistory(link.id, page);
      return { items: history, next: next_cursor };
    },
  });
  const undo = (entry: HistoryEntry) =>
    open(
      <UndoChangeDialog link={link} entry={entry}>
        <Change entry={entry} />
      </UndoChangeDialog>,
    );
  return (
    <section class="card" aria-label="History">
      <h2 class="card-head">History</h2>
      <ol class="rows">
        {pages.items.map((entry) => (
          <li class="row change" key={entry.version}>
            <Change entry={entry} />
            <div class="strip gap-m spread change-end">
              <time class="muted" dateTime={entry.at}>
                {formatTime(entry.at)}
              </time>
              {entry.can_undo && (
                <button
                  type="button"
                  class="inline"
                  aria-label={`Undo the change to version ${entry.version}`}
                  onClick={() => undo(entry)}
                >
                  Undo
                </button>
              )}
            </div>
          </li>
        ))}
      </ol>
      <ListEnd pages={pages} shown={pages.items.length} />
      {dialog}
    </section>
  );
}

function Change({ entry }: { entry: HistoryEntry }) {
  return (
    <div class="row-text">
      <p>
        <span class="strong">{describeAction(entry)}</span> by <bdi>{describeActor(entry)}</bdi>
        {entry.key_id && !entry.actor && <span class="hint"> with key {entry.key_id}</span>}
        {entry.job_id && <JobName id={entry.job_id} entry={entry} />}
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
  );
}

/** The history outlives a job, and a link's owner cannot see the job of an admin or of an earlier owner. */
function JobName({ id, entry }: { id: string; entry: HistoryEntry }) {
  const isKept = Date.now() - Date.parse(entry.at) < jobLimits.days * DAY_MS;
  const maySee = can(useSession().me, 'read', { owner: entry.by });
  return <span class="hint"> in {isKept && maySee ? <a href={jobHref(id)}>job {id}</a> : `job ${id}`}</span>;
}
