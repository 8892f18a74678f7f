import pMap from 'p-map';
import { jobLimits } from '../../contract/jobs.js';
import { can } from '../../contract/permissions.js';
import type { Caller } from '../../core/access/caller.js';
import { rehashPassword } from '../../core/access/passwords.js';
import { LinkId } from '../../core/codes/link-id.js';
import type { Entry } from '../../core/jobs/job.js';
import { loadLinks } from '../../core/jobs/selection.js';
import type { Named } from '../../core/jobs/starter.js';
import type { Link } from '../../core/links/link.js';
import { ApiError, linkNotFound, quote } from '../../core/platform/api-error.js';
import { chunkBySize } from '../../core/platform/chunks.js';
import { fieldError } from '../../core/platform/field-error.js';
import { LinkChange, NamedLinks, OwnChanges } from '../schemas/jobs.js';
import type { Services } from '../services.js';
import { validate } from '../validation.js';
import { parseChange } from './parse-change.js';

/** A DynamoDB item holds 400 KB. The rest is for the results. */
const PAGE = { count: jobLimits.page, size: 250_000 };

type Draft = Omit<Entry, 'version'> & { readonly password?: string | null };

const normaliseId = (id: string): string => LinkId.tryParse(id)?.publicId ?? id;

const fail = (id: string, error: ApiError): Draft => ({ id, result: { outcome: 'failed', error: error.body } });

function parseIds(sent: unknown[]): Draft[] {
  const { links } = validate(NamedLinks, { links: sent }, 'The body');
  return [...new Set(links.map(normaliseId))].map((id) => ({ id }));
}

function parseOwnChanges(sent: unknown[], caller: Caller, { parseUrls }: Services): Draft[] {
  const seen = new Set<string>();
  const drafts = validate(OwnChanges, { links: sent }, 'The body').links.map((item, index): Draft => {
    const id = normaliseId(item.id);
    const message = `The link ${quote(id)} is named twice. Give it one change.`;
    if (seen.has(id)) throw fieldError('invalid_request', { path: ['links', index, 'id'], code: 'repeated', message });
    seen.add(id);
    try {
      const change = validate(LinkChange, item.change, 'The change');
      return { id, based_on: item.version, change: parseChange(change, caller, parseUrls), password: change.password };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return fail(id, error);
    }
  });
  if (drafts.filter(({ password }) => password).length <= jobLimits.passwords) return drafts;
  const message = `More than ${jobLimits.passwords} links bring a password. Send fewer at a time.`;
  throw fieldError('invalid_request', { path: ['links'], code: 'too_many', maximum: jobLimits.passwords, message });
}

async function toEntry({ password, ...draft }: Draft, link: Link | undefined): Promise<Entry> {
  if (!link) return { ...fail(draft.id, linkNotFound()), version: 0 };
  if (password === undefined) return { ...draft, version: link.version };
  const password_hash = password && (await rehashPassword(password, link.password_hash));
  return { ...draft, version: link.version, change: { ...draft.change, password_hash } };
}

/** @param hasOwnChanges Whether each item brings its own change, and is not only an id. */
export async function parseNamedLinks(
  services: Services,
  caller: Caller,
  sent: unknown[],
  hasOwnChanges: boolean,
): Promise<Named> {
  const drafts = hasOwnChanges ? parseOwnChanges(sent, caller, services) : parseIds(sent);
  const ids = drafts.map(({ id }) => id);
  const found = new Map([...(await loadLinks(services.links, ids))].filter(([, link]) => can(caller, 'edit', link)));
  const chunks = chunkBySize(drafts, (draft) => Buffer.byteLength(JSON.stringify(draft)), PAGE);
  const toPage = (chunk: Draft[]) => pMap(chunk, (draft) => toEntry(draft, found.get(draft.id)), { concurrency: 4 });
  return { pages: await pMap(chunks, toPage, { concurrency: 1 }), links: [...found.values()] };
}
