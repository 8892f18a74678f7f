import { isUnfinished } from '../../../../lambdas/contract/jobs.js';
import { limits } from '../../../../lambdas/contract/limits.js';
import type { ApiClient } from '../../sdk/api-client.js';

/**
 * How many jobs would stop with this key. It looks among the owner's latest.
 *
 * @param owner The key's owner, unless that is the viewer's own.
 */
export async function countRunningJobs(api: ApiClient, key: { id: string }, owner?: string): Promise<number> {
  const { jobs } = await api.listJobs({ owner, dry_run: false, limit: limits.page });
  return jobs.filter(({ key_id, status }) => key_id === key.id && isUnfinished(status)).length;
}
