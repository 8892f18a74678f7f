import { useQuery } from '@tanstack/preact-query';
import type { Job } from '../../../../lambdas/api/types.js';
import { isUnfinished, jobLimits } from '../../../../lambdas/contract/jobs.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import { describeProgress, describeSelection, summariseJob } from '../../sdk/job-words.js';
import { nameActor } from '../../sdk/text.js';
import { Segments } from '../controls/segments.js';
import { useDialog, type OpenDialog } from '../controls/use-dialog.js';
import { capitalised, formatTime } from '../format.js';
import { Empty, ListEnd } from '../loading/states.js';
import { usePagedList } from '../loading/use-paged-list.js';
import { useSession } from '../session/session.js';
import { PageHead } from '../shell/page.js';
import { jobHref, setQuery, type Query } from '../shell/route.js';
import { CancelButton } from './cancel-button.js';
import { jobQuery } from './queries.js';
import { JobBadges } from './status-badge.js';
import { JobTitle } from './title.js';
import { UndoButton } from './undo.js';

const scopes = [
  [undefined, 'Your jobs'],
  ['*', 'Everyone’s jobs'],
] as const;

export function JobsPage({ query }: { query: Query }) {
  const { api, me } = useSession();
  const [dialog, open] = useDialog();
  const seesAll = can(me, 'read');
  const owner = seesAll && query.owner === '*' ? '*' : undefined;
  const pages = usePagedList({
    queryKey: ['jobs', owner],
    async read(page) {
      const { jobs, next_cursor } = await api.listJobs({ ...page, owner, dry_run: false });
      return { items: jobs, next: next_cursor };
    },
    keepPlace: true,
  });
  return (
    <>
      <PageHead title="Jobs" lead={`Changes to many links. Each can be undone for ${jobLimits.days} days.`}>
        {seesAll && <Segments label="Whose" options={scopes} value={owner} onValue={(to) => setQuery({ owner: to })} />}
      </PageHead>
      <section class="card" aria-label="List of jobs">
        <ul class="rows">
          {pages.items.map((job) => (
            <JobRow key={job.id} listed={job} open={open} />
          ))}
        </ul>
        <ListEnd pages={pages} shown={pages.items.length}>
          <Empty icon="edit" title={`No jobs in the last ${jobLimits.days} days`}>
            A job appears here when someone changes, deletes or restores a selection of links.
          </Empty>
        </ListEnd>
      </section>
      {dialog}
    </>
  );
}

function JobRow({ listed, open }: { listed: Job; open: OpenDialog }) {
  const isLive = isUnfinished(listed.status);
  const { data } = useQuery({ ...jobQuery(useSession().api, listed.id), enabled: isLive });
  const job = (isLive && data) || listed;
  return (
    <li class="row job-row">
      <div class="row-text">
        <div class="line">
          <a class="short-url" href={jobHref(job.id)}>
            <JobTitle job={job} />
          </a>
          <JobBadges job={job} />
        </div>
        <p class="small">{isUnfinished(job.status) ? describeProgress(job) : summariseJob(job)}</p>
        <p class="muted">
          {job.filter && (
            <>
              <bdi>{capitalised(describeSelection(job))}</bdi> ·{' '}
            </>
          )}
          By <bdi>{nameActor(job.actor, job.owner)}</bdi> ·{' '}
          <time dateTime={job.created_at}>{formatTime(job.created_at)}</time>
        </p>
      </div>
      <CancelButton job={job} />
      <UndoButton job={job} open={open} />
    </li>
  );
}
