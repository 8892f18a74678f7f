import type { Link, LinkChange } from '../../../lambdas/api/types.js';
import { editKeepingTags } from '../sdk/tags.js';
import { describeUnusedUrl } from '../sdk/unused-url.js';
import { describeKeptRedirects, formatLink } from './format-link.js';
import { runJob } from './jobs/follow.js';
import { describeNextStep, loadFailures } from './jobs/report.js';
import type { LinkArgument } from './link-argument.js';
import type { Session } from './session.js';

/** Only a job knows the service's clock, and which of a link's fields are URLs. */
async function editInJob(session: Session, id: string, change: LinkChange): Promise<[Link, remark: string | false]> {
  const client = session.connect();
  const selection = change.external_id === undefined ? { links: [id], change } : { links: [{ id, change }] };
  const job = await runJob(session, (_, key) => client.startJob({ action: 'edit', ...selection }, key));
  const { failed, error = failed[0]?.error } = await loadFailures(session, job);
  if (error) throw error;
  return [await client.getLink(id), describeNextStep(job)];
}

async function applyChange(session: Session, id: string, change: LinkChange): Promise<[Link, (string | false)?]> {
  if (change.replace ?? change.expire_now) return editInJob(session, id, change);
  const client = session.connect();
  return [
    await ((change.add_tags ?? change.remove_tags) ? editKeepingTags(client, id, change) : client.editLink(id, change)),
  ];
}

/** Changes one link and prints it. */
export async function editOne(session: Session, argument: LinkArgument, change: LinkChange): Promise<void> {
  const { id } = await session.resolve(argument);
  const [link, remark] = await applyChange(session, id, change);
  await session.show(link, formatLink(link));
  const unused = describeUnusedUrl(change, link);
  session.advise(unused && `warning: ${unused}`, change.disabled === true && describeKeptRedirects([link]), remark);
}
