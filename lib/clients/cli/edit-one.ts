import type { Link, LinkChange, LinkPatch } from '../../../lambdas/api/types.js';
import { limits } from '../../../lambdas/contract/limits.js';
import { hasTag } from '../../../lambdas/contract/search.js';
import type { ApiClient } from '../sdk/api-client.js';
import { hasErrorCode } from '../sdk/errors.js';
import { describeUnusedUrl } from '../sdk/unused-url.js';
import { usageError } from './terminal/errors.js';
import { quote } from './terminal/text.js';
import { describeKeptRedirects, formatLink } from './format-link.js';
import { runJob } from './jobs/follow.js';
import { describeUndoing, loadFailures } from './jobs/report.js';
import type { LinkArgument } from './link-argument.js';
import type { Session } from './session.js';

const MAX_CONFLICTS = 5;

function checkTags(added: readonly string[], removed: readonly string[]): void {
  const tags = [...added, ...removed];
  if (tags.includes('')) throw usageError('A tag is empty.');
  if (tags.some((tag) => Array.from(tag).length > limits.tag))
    throw usageError(`A tag is over ${limits.tag} characters.`);
  const both = added.find((tag) => hasTag(removed, tag));
  if (both !== undefined) throw usageError(`The tag ${quote(both)} cannot be both added and removed.`);
}

/** A PATCH replaces all tags, so it is sent only for the version that was read. */
async function editWithTags(client: ApiClient, id: string, patch: LinkPatch, added: string[], removed: string[]) {
  checkTags(added, removed);
  for (let conflicts = 0; ; conflicts++) {
    const { link, etag } = await client.getVersionedLink(id);
    const tags = link.tags.filter((tag) => !hasTag(removed, tag));
    for (const tag of added) if (!hasTag(tags, tag)) tags.push(tag);
    try {
      return await client.editLink(id, { ...patch, tags }, etag);
    } catch (error) {
      if (!hasErrorCode(error, 'precondition_failed') || conflicts === MAX_CONFLICTS) throw error;
    }
  }
}

/** Only a job knows the service's clock, and which of a link's fields are URLs. */
async function editInJob(session: Session, id: string, change: LinkChange): Promise<[Link, remark: string | false]> {
  const client = session.connect();
  const selection = change.external_id === undefined ? { links: [id], change } : { links: [{ id, change }] };
  const job = await runJob(session, (_, key) => client.startJob({ action: 'edit', ...selection }, key));
  const { failed, error = failed[0]?.error } = await loadFailures(session, job);
  if (error) throw error;
  const isMissing = job.changed === 0 && change.replace;
  const remark = isMissing ? `warning: No URL of the link contains ${quote(isMissing.from)}.` : describeUndoing(job);
  return [await client.getLink(id), remark];
}

async function applyChange(session: Session, id: string, change: LinkChange): Promise<[Link, (string | false)?]> {
  const { add_tags, remove_tags, replace, expire_now, ...patch } = change;
  if (replace ?? expire_now) return editInJob(session, id, change);
  const client = session.connect();
  if (!add_tags && !remove_tags) return [await client.editLink(id, patch)];
  return [await editWithTags(client, id, patch, add_tags ?? [], remove_tags ?? [])];
}

/** Changes one link and prints it. */
export async function editOne(session: Session, argument: LinkArgument, change: LinkChange): Promise<void> {
  const { id } = await session.resolve(argument);
  const [link, remark] = await applyChange(session, id, change);
  await session.show(link, formatLink(link));
  const unused = describeUnusedUrl(change, link);
  session.advise(unused && `warning: ${unused}`, change.disabled === true && describeKeptRedirects([link]), remark);
}
