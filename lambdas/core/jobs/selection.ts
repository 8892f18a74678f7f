import { jobLimits } from '../../contract/jobs.js';
import { LinkId } from '../codes/link-id.js';
import { getLinkId, isBlocked, isLink, type Link } from '../links/link.js';
import type { ListCursor } from '../links/listing.js';
import type { LinkStore } from '../links/store.js';
import { retryBriefly } from '../platform/retry.js';
import type { JobDependencies } from './dependencies.js';
import type { Entry, Job, Selection } from './job.js';

export const NO_SELECTION: Selection = { deleted: 0, blocked: 0, owners: [] };

export const addToSelection = ({ deleted, blocked, owners }: Selection, links: readonly Link[]): Selection => ({
  deleted: deleted + links.filter((link) => link.deleted_at).length,
  blocked: blocked + links.filter(isBlocked).length,
  owners: [...new Set([...owners, ...links.map(({ owner }) => owner)])].slice(0, jobLimits.owners),
});

export const toEntry = (link: Link): Entry => ({ id: getLinkId(link).publicId, version: link.version });

/** The links that exist, by their id in the API. */
export async function loadLinks(store: LinkStore, ids: readonly string[]): Promise<ReadonlyMap<string, Link>> {
  const items = await store.getMany([...new Set(ids)].flatMap((id) => LinkId.tryParse(id) ?? []));
  return new Map([...items.values()].filter(isLink).map((link) => [getLinkId(link).publicId, link]));
}

interface Found {
  readonly entries: Entry[];
  readonly links: Link[];
  readonly cursor: Job['cursor'];
}

async function search({ listing }: JobDependencies, job: Job): Promise<Found> {
  const { links, next } = await listing.page(job.search ?? {}, jobLimits.page, job.cursor as ListCursor | undefined);
  return { entries: links.map(toEntry), links, cursor: next && { code: next.code, created_at: next.created_at } };
}

/** An undo goes backwards, so that an external id which one link passed to another is free again in time. */
async function findChanged({ jobs }: JobDependencies, undone: string, pagesLeft: number): Promise<Found> {
  const page = pagesLeft - 1;
  const entries = (await jobs.getPage(undone, page))
    .flatMap(({ id, result }) => (result?.version ? { id, version: result.version, undoes_page: page } : []))
    .reverse();
  return { entries, links: [], cursor: page > 0 ? page : undefined };
}

/** Stores the next page of the job's links. All are found before any is changed, so a change cannot move the search. */
export async function selectPage(dependencies: JobDependencies, job: Job): Promise<Partial<Job>> {
  const { entries, links, cursor } = await (job.undoes
    ? findChanged(dependencies, job.undoes, job.cursor as number)
    : search(dependencies, job));
  if (entries.length > 0) await retryBriefly(() => dependencies.jobs.putPage(job, job.pages, entries));
  return {
    cursor,
    selecting: cursor !== undefined,
    pages: job.pages + Math.min(entries.length, 1),
    matched: job.matched + entries.length,
    selection: addToSelection(job.selection, links),
  };
}
