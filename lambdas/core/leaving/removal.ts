import pMap from 'p-map';
import { can } from '../../contract/permissions.js';
import { isWorking, type KeyStore, type StoredKey } from '../access/keys.js';
import type { ShareManager } from '../shares/manager.js';
import type { OpenShare } from '../shares/share.js';
import type { People } from '../sign-on/people.js';
import type { WebhookManager } from '../webhooks/manager.js';
import type { WebhookStore } from '../webhooks/store.js';
import type { Webhook } from '../webhooks/webhook.js';

const CONCURRENT_REVOCATIONS = 10;

interface Dependencies {
  readonly keys: KeyStore;
  readonly people: People;
  readonly webhooks: WebhookStore;
  readonly webhookManager: WebhookManager;
  readonly shareManager: ShareManager;
}

export interface Removal {
  /** False if nothing here has this address, which may be mistyped. */
  readonly isKnown: boolean;
  readonly endedKeys: StoredKey[];
  readonly pausedWebhooks: Webhook[];
  readonly endedShares: OpenShare[];
  /** Working keys that they issued for others, and may have kept a copy of. */
  readonly issuedKeys: StoredKey[];
  /** Their teams' webhooks for which nobody is known to have set the URL. */
  readonly unknownWebhooks: Webhook[];
}

/** Ends all that lets a person in or sends them events. Repeating it finishes what a failed call began. */
export async function removePerson(dependencies: Dependencies, address: string): Promise<Removal> {
  const { keys, people, webhooks, webhookManager, shareManager } = dependencies;
  const { teams, isKnown } = await people.remove(address);
  const listTheirs = async () => (await keys.list()).filter(({ person }) => person === address);
  async function endKeys(): Promise<StoredKey[]> {
    const working = (await listTheirs()).filter((key) => key.kind && isWorking(key));
    return pMap(working, async (key) => ({ ...key, ...(await keys.revoke(key)) }), {
      concurrency: CONCURRENT_REVOCATIONS,
    });
  }
  // A session may have made a key while it was being ended.
  const endedKeys = [...(await endKeys()), ...(await endKeys())];
  const pausedWebhooks = await webhookManager.pauseWhere(({ person }) => person === address);
  const endedShares = await shareManager.endWhere(({ person }) => person === address);

  const theirs = await listTheirs();
  const roles = [...teams, ...theirs.filter(({ kind }) => kind)];
  const wasIn = (webhook: Webhook) =>
    roles.some((role) => can(role, 'manageWebhooks', webhook) || role.owner === webhook.owner);
  return {
    isKnown: isKnown || theirs.length + pausedWebhooks.length + endedShares.length > 0,
    endedKeys,
    pausedWebhooks,
    endedShares,
    issuedKeys: theirs.filter((key) => !key.kind && isWorking(key)),
    unknownWebhooks: (await webhooks.listAll()).filter((webhook) => !webhook.url_set_by && wasIn(webhook)),
  };
}
