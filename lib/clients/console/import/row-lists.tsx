import type { RowUnit } from '../../import/index.js';
import { LongText } from '../controls/long-text.js';
import { formatCount, withoutScheme } from '../format.js';
import type { Job } from './job.js';
import type { Sample, ShownRow } from './report.js';

const BADGES = {
  created: { kind: 'active', planned: 'To create', done: 'Created' },
  updated: { kind: 'scheduled', planned: 'To change', done: 'Changed' },
  unchanged: { kind: '', planned: 'Already there', done: 'Already there' },
  failed: { kind: 'blocked', planned: 'Would fail', done: 'Failed' },
};

const UNITS: Record<RowUnit, string> = { line: 'Line', row: 'Row', item: 'Item' };

function Row({
  row: { line, action, name, url, state, message },
  job: { dryRun, prepared },
}: {
  row: ShownRow;
  job: Job;
}) {
  const { kind, planned, done } = BADGES[action];
  return (
    <li class="row">
      <div class="row-text">
        <div class="line import-row-head">
          <span class="muted">
            {UNITS[prepared?.unit ?? 'line']} {formatCount(line)}
            {state && ` · ${state}`}
          </span>
          <span class={`badge ${kind}`}>{dryRun ? planned : done}</span>
        </div>
        {name && (
          <div>
            <LongText class="strong" text={withoutScheme(name)} />
          </div>
        )}
        <div>{message ? <LongText text={message} /> : url && <LongText class="muted" text={url} />}</div>
      </div>
    </li>
  );
}

function RowList({ title, sample: { rows, count }, job }: { title: string; sample: Sample; job: Job }) {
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
          <Row row={row} job={job} />
        ))}
      </ul>
    </section>
  );
}

export function RowLists({ job }: { job: Job }) {
  const { report } = job;
  return (
    <>
      <RowList title="Failed rows" sample={report.failed} job={job} />
      <RowList title="Warnings" sample={report.warned} job={job} />
      <RowList title="Links" sample={report.links} job={job} />
    </>
  );
}
