import { connect } from '../../clients/cli/terminal/connect.js';
import { ApiResponseError } from '../../clients/sdk/errors.js';
import type { Run } from './run.js';

/** Fails if the edge or a function goes on serving a revoked key from a cache. Each run leaves one in the list. */
export async function checkRevoking(run: Run): Promise<string> {
  const { id, key } = await run.client.createKey({ owner: 'smoke-test', name: 'Smoke test', creates_per_hour: 1 });
  run.unrevokedKeyId = id;
  const holder = connect(run.terminal, { ...run.client.service, key }, 30);
  if ((await holder.getMe()).id !== id) throw new Error(`The new key ${id} was taken for another.`);
  await revokeKey(run);
  await run.until(run.limits.revoke, async () => {
    try {
      await holder.getMe();
      return `the revoked key ${id} still works`;
    } catch (error) {
      if (error instanceof ApiResponseError && error.status === 401) return undefined;
      throw error;
    }
  });
  return `the key ${id} works, and gets 401 once it is revoked`;
}

export async function revokeKey(run: Run): Promise<string | undefined> {
  const id = run.unrevokedKeyId;
  if (!id) return undefined;
  await run.client.revokeKey(id);
  run.unrevokedKeyId = undefined;
  return `the key ${id} is revoked`;
}
