import { formatAddress } from '../../../../lambdas/contract/codes.js';
import { hasEnded } from '../../../../lambdas/contract/link-status.js';
import { wantsPassword } from '../../import/writing/edits.js';
import { LongText } from '../controls/long-text.js';
import { capitalised, formatCount, withoutScheme } from '../format.js';
import { Changes } from '../jobs/changes.js';
import type { Job } from './job.js';
import type { Sample, ShownRow } from './report.js';

const BADGES = {
  created: { kind: 'active', planned: 'To create', done: 'Created' },
  updated: { kind: 'scheduled', planned: 'To change', done: 'Changed' },
  unchanged: { kind: '', planned: 'Already there', done: 'Already there' },
  failed: { kind: 'blocked', planned: 'Would fail', done: 'Failed' },
};

/** Why visitors do not simply get through, as the row has it. */
function describeState(row: NonNullable<ShownRow['row']>): string | undefined {
  if (row.deleted) return 'deleted';
  if (row.moderation) return row.moderation;
  if (row.settings.disabled) return 'disabled';
  if (hasEnded({ ...row.settings, used_clicks: row.used_clicks })) return 'expired';
  return wantsPassword(row) ? 'password' : undefined;
}

function Row({
  shown: { line, action, code, domain, link, row, message, changes },
  job,
}: {
  shown: ShownRow;
  job: Job;
}) {
  const { kind, planned, done } = BADGES[action];
  const name = link?.short_url ?? (code && formatAddress({ code, domain }));
  // An export's row may be older than its link.
  const url = link?.url ?? row?.settings.url;
  const state = row && !(row.version && action !== 'created') && describeState(row);
  return (
    <li class="row">
      <div class="row-text">
        <div class="line spread">
          <span class="muted">
            {capitalised(job.prepared?.unit ?? 'line')} {formatCount(line)}
            {state && ` · ${state}`}
          </span>
          <span class={`badge ${kind}`}>{job.dryRun ? planned : done}</span>
        </div>
        {name && (
          <div>
            <LongText class="strong" text={withoutScheme(name)} />
          </div>
        )}
        <div>{message ? <LongText text={message} /> : url && !changes && <LongText class="muted" text={url} />}</div>
        {action === 'failed' && Object.keys(changes ?? {}).length > 0 && <p class="muted">Not applied:</p>}
        {changes && <Changes changes={changes} />}
      </div>
    </li>
  );
}

export function RowList({ title, sample: { rows, count }, job }: { title: string; sample: Sample; job: Job }) {
  if (count === 0) return null;
  return (
    <section class="card" aria-label={title}>
      <h2 class="card-head">
        {title}
        <span class="muted">
          {' · '}
          {count > rows.length && `the first ${rows.length} of `}
          {formatCount(count)}
        </span>
      </h2>
      <ul class="rows">
        {rows.map((row) => (
          <Row shown={row} job={job} />
        ))}
      </ul>
    </section>
  );
}
