import * as z from 'zod';
import { limits } from '../contract/limits.js';
import { rankTaggedLinks, type CountedLink } from '../contract/tag-report.js';
import type { Question } from '../core/clicks/question.js';
import type { LinksOptions } from '../core/clicks/stats.js';
import { getLinkId } from '../core/links/link.js';
import type { TaggedLink } from '../core/links/listing.js';
import { findTagged } from '../core/links/tags.js';
import { quote } from '../core/platform/api-error.js';
import { fieldError } from '../core/platform/field-error.js';
import { decodeCursor, encodeCursor, linkKey } from './cursor.js';
import { timestamp } from './schemas/fields.js';
import type { Services } from './services.js';
import { parseQuestion, type QuestionQuery } from './stats-question.js';

interface Tag {
  /** Absent for everyone's links. */
  readonly owner?: string;
  readonly tag: string;
}

/** A page ends early after this long, so that busy links cannot make it run out of time. */
const PAGE_MS = 10_000;

/** It has the first page's days and time, so that the pages add up even if midnight passes between them. */
const AllLinksCursor = z.object({
  code: linkKey,
  from: z.iso.date(),
  to: z.iso.date(),
  now: z
    .int()
    .min(0)
    .max(2 ** 45),
});
const OwnerLinksCursor = AllLinksCursor.extend({ created_at: timestamp.max(30) });

/** @param advice What to do if the tag is too large, for someone who calls the API. */
export async function findWholeTag(services: Services, { owner, tag }: Tag, advice: string): Promise<TaggedLink[]> {
  const bounds = { found: limits.statsTagLinks, read: limits.statsTagSearch };
  const tagged = await findTagged(services.listing, { owner, tag }, bounds);
  if (tagged.next) {
    const message =
      tagged.links.length === bounds.found
        ? `More than ${bounds.found} links have the tag ${quote(tag)}, which is too many for one report.`
        : `There are more than ${bounds.read} links, which is too many to search for a tag at once.`;
    throw fieldError('invalid_request', { path: ['tag'], code: 'too_many', message, summary: `${message} ${advice}` });
  }
  return tagged.links;
}

/** For a client that did not ask for pages, and so would take a part of the tag for all of it. */
export async function readWholeTag(
  services: Services,
  query: Tag & QuestionQuery,
  advice = 'Ask for pages with "page_size", or use `shortlink stats --tag`.',
) {
  const question = parseQuestion(query);
  return summarise(services, await findWholeTag(services, query, advice), question);
}

export async function readTagPage(services: Services, query: Tag & QuestionQuery, size: number, cursor?: string) {
  const enough = AbortSignal.timeout(PAGE_MS);
  const after = decodeCursor(cursor, query.owner === undefined ? AllLinksCursor : OwnerLinksCursor);
  const now = after?.now ?? Date.now();
  const question = parseQuestion({ ...query, from: after?.from ?? query.from, to: after?.to ?? query.to }, now);
  const tagged = await findTagged(services.listing, query, { found: size, read: limits.statsTagSearch }, after);
  const page = await summarise(services, tagged.links, question, { names: limits.tagPageNames, enough });
  const next = page.links.length < tagged.links.length ? tagged.links[page.links.length - 1] : tagged.next;
  const position = next && { code: getLinkId(next).publicId, created_at: next.created_at };
  return { ...page, next_cursor: encodeCursor(position && { ...position, from: page.from, to: page.to, now }) };
}

async function summarise(
  services: Services,
  tagged: readonly TaggedLink[],
  question: Question,
  options?: LinksOptions,
) {
  const { figures, clicks, conversions } = await services.stats.summariseLinks(tagged, question, options);
  const links = tagged.slice(0, clicks.length).map((link, at): CountedLink => {
    const id = getLinkId(link);
    return {
      id: id.publicId,
      code: id.code,
      short_url: id.shortUrl(services.baseUrl),
      title: link.title || null,
      external_id: link.external_id ?? null,
      state: link.deleted_at ? 'deleted' : 'present',
      clicks: clicks[at] ?? 0,
      conversions: conversions ? (conversions.get(link.code) ?? 0) : null,
      max_uncounted_clicks: 0,
      clicks_imported: link.imported_clicks ?? 0,
    };
  });
  return { ...figures, ...rankTaggedLinks(figures, links) };
}
