import type { ApiClient } from '../../clients/sdk/api-client.js';
import { ApiResponseError } from '../../clients/sdk/errors.js';
import { connect } from '../../clients/cli/terminal/connect.js';
import type { RunContext } from './test-links.js';

/** Issues a key and revokes it. Revoked keys stay listed, so each run leaves one. */
export class KeySteps {
  private unrevokedId?: string;

  constructor(private readonly context: RunContext) {}

  /** Fails if the edge or a function goes on serving the key from a cache. */
  async revoke(): Promise<string> {
    const { terminal, client, limits, poller } = this.context;
    const { id, key } = await client.createKey({ owner: 'smoke-test', name: 'Smoke test', creates_per_hour: 1 });
    this.unrevokedId = id;
    const holder = connect(terminal, { ...client.service, key }, 30);
    if ((await holder.getMe()).id !== id) throw new Error(`The new key ${id} was taken for another.`);
    await this.cleanUp();
    await poller.until(limits.revoke, async () =>
      (await isRefused(holder)) ? undefined : `the revoked key ${id} still works`,
    );
    return `the key ${id} works, and gets 401 once it is revoked`;
  }

  async cleanUp(): Promise<string | undefined> {
    const id = this.unrevokedId;
    if (!id) return undefined;
    await this.context.client.revokeKey(id);
    this.unrevokedId = undefined;
    return `the key ${id} is revoked`;
  }
}

async function isRefused(client: ApiClient): Promise<boolean> {
  try {
    await client.getMe();
    return false;
  } catch (error) {
    if (error instanceof ApiResponseError && error.status === 401) return true;
    throw error;
  }
}
