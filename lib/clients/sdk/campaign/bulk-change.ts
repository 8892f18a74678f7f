import type { Link } from '../../../../lambdas/api/types.js';
import type { ApiClient, LinkFilter, VersionedLink } from '../api-client.js';
import { ApiResponseError, hasErrorCode } from '../errors.js';
import { matchesFilter } from '../link-filter.js';
import { formatCount, pluralise } from '../text.js';
import { planStep, type BulkChange } from './change.js';
import { ItemError, runEach, type Run, type RunOptions } from './run-each.js';

const MAX_CONFLICTS = 5;

/** `unchanged`: it was so already. `unmatched`: someone changed it meanwhile, and the filter would not find it now. */
export type Outcome = 'changed' | 'unchanged' | 'unmatched';
export type BulkRun = Run<Link, Outcome>;

interface BulkOptions extends RunOptions {
  /** What found the links. */
  readonly filter?: LinkFilter;
  /** For a caller that keeps track of what it deletes. */
  readonly deleteLink?: (link: Link) => Promise<void>;
}

/** Runs `write` on the link as it is now, and again if its `If-Match` shows that someone else came first. */
export async function withLatest<Result>(
  client: ApiClient,
  id: string,
  write: (latest: VersionedLink) => Promise<Result>,
): Promise<Result> {
  for (let conflicts = 0; ; conflicts++) {
    try {
      return await write(await client.getVersionedLink(id));
    } catch (error) {
      if (!hasErrorCode(error, 'precondition_failed')) throw error;
      if (conflicts < MAX_CONFLICTS) continue;
      const body = { ...error.body, message: 'Someone else kept changing the link.' };
      throw new ApiResponseError(error.origin, error.status, body);
    }
  }
}

/** What `changeLinks` would do to the links as they were listed. */
export function previewChange(links: readonly Link[], change: BulkChange): BulkRun {
  const run: BulkRun = { done: [], failed: [], left: [] };
  for (const item of links) {
    const step = planStep(item, change);
    if (step.kind === 'refuse') run.failed.push({ item, error: new ItemError(step.reason) });
    else run.done.push({ item, result: step.kind === 'none' ? 'unchanged' : 'changed' });
  }
  return run;
}

/** Changes each link that needs it, so it is safe to repeat. Each is read again, because a list may lag. */
export function changeLinks(
  client: ApiClient,
  links: readonly Link[],
  change: BulkChange,
  { filter, deleteLink = ({ id }) => client.deleteLink(id), ...options }: BulkOptions = {},
): Promise<BulkRun> {
  // A link's domain never changes, and the API takes more spellings of it.
  const stillMatches = (link: Link) => !filter || matchesFilter(link, { ...filter, domain: undefined });
  const changeOne = ({ id, updated_at }: Link) =>
    withLatest(client, id, async ({ link, etag }): Promise<Outcome> => {
      const step = planStep(link, change);
      if (step.kind === 'none') return 'unchanged';
      if (link.updated_at !== updated_at && !stillMatches(link)) return 'unmatched';
      if (step.kind === 'refuse') throw new ItemError(step.reason);
      if (step.kind === 'edit') await client.editLink(id, step.patch, etag);
      else await (step.kind === 'delete' ? deleteLink(link) : client.restoreLink(id));
      return 'changed';
    });
  return runEach(links, changeOne, options);
}

export const listWithOutcome = ({ done }: BulkRun, outcome: Outcome): Link[] =>
  done.filter(({ result }) => result === outcome).map(({ item }) => item);

/** Such as "Deleted 3 links. 1 needed no change." */
export function summariseChange(run: BulkRun, change: BulkChange, { isPreview = false } = {}): string {
  const verb = typeof change === 'string' ? change : 'change';
  const changed = listWithOutcome(run, 'changed').length;
  const start = isPreview ? `Would ${verb}` : `${verb.charAt(0).toUpperCase()}${verb.slice(1)}d`;
  const rest = [
    [listWithOutcome(run, 'unchanged').length, 'needed no change'],
    [listWithOutcome(run, 'unmatched').length, 'stopped matching meanwhile'],
    [run.failed.length, isPreview ? 'would fail' : 'failed'],
    [run.left.length, 'left to do'],
  ] as const;
  return [
    `${start} ${pluralise(changed, 'link')}.`,
    ...rest.filter(([number]) => number > 0).map(([number, text]) => `${formatCount(number)} ${text}.`),
  ].join(' ');
}
