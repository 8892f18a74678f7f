import { ACCESS_CACHE_SECONDS } from '../contract/lifetimes.js';
import { Moderation } from '../core/abuse/moderation.js';
import { Screening } from '../core/abuse/screening.js';
import { Authenticator } from '../core/access/authenticator.js';
import { KeyDirectory, loadDeclaredKeys } from '../core/access/declared-keys.js';
import { KeyManager } from '../core/access/key-manager.js';
import { KeySlots } from '../core/access/key-slots.js';
import { MissLimit } from '../core/access/miss-limit.js';
import { PasswordAttempts } from '../core/access/password-attempts.js';
import { Quotas } from '../core/access/quotas.js';
import { UnlockTokens } from '../core/access/unlock-tokens.js';
import { AliasRules } from '../core/codes/alias.js';
import { CodeGenerator } from '../core/codes/generator.js';
import { createStores } from '../core/composition/stores.js';
import { Erasure } from '../core/erasure/erasure.js';
import { CodeAllocator } from '../core/links/allocator.js';
import { LinkCreator } from '../core/links/creator.js';
import { LinkEditor } from '../core/links/editor.js';
import { ExternalIds } from '../core/links/external-ids.js';
import { OwnHosts } from '../core/links/hosts.js';
import { Listing } from '../core/links/listing.js';
import { Unlocker } from '../core/links/unlocker.js';
import { config, requireEnv } from '../core/platform/config.js';
import { cachedSecret } from '../core/platform/secret.js';
import { Grants } from '../core/sign-on/grants.js';
import { People } from '../core/sign-on/people.js';
import { loadAccessRules } from '../core/sign-on/settings.js';
import { WebhookCreator } from '../core/webhooks/creator.js';
import { DeliveryLog } from '../core/webhooks/delivery-log.js';
import { WebhookHealth } from '../core/webhooks/health.js';
import { WebhookManager } from '../core/webhooks/manager.js';
import { createSender } from '../core/webhooks/sender.js';
import { WebhookStore } from '../core/webhooks/store.js';
import { readNetwork } from '../core/webhooks/target.js';
import { WebhookTester } from '../core/webhooks/tester.js';

const stores = createStores();
const { table, control, counter, limiter, webRisk, subscriptions, enqueue } = stores;
export const { links, history, stats, blocklist, reports, cleared, rescans } = stores;

export const linksTable = table;
export const controlTable = control;

export const baseUrl = requireEnv('baseUrl');
export const originSecrets = requireEnv('originSecret').split(',');
export const ownHosts = new OwnHosts([requireEnv('ownHosts'), ...config.domains.map(({ name }) => name)].join());

export const keys = new KeyDirectory(control, loadDeclaredKeys());
const firstAdminKey = cachedSecret(requireEnv('adminKeySecret'), ACCESS_CACHE_SECONDS);
export const people = new People(control, loadAccessRules, config.createsPerHour);

async function loadKey(id: string) {
  const key = await keys.getWithHash(id);
  return key && (await people.restrict([key]))[0];
}

export const authenticator = new Authenticator(loadKey, firstAdminKey, config.createsPerHour);
export const quotas = new Quotas(limiter, config, requireEnv('originSecret'));
export const keyManager = new KeyManager(keys, new KeySlots(control, keys), quotas);
export const grants = new Grants(control, keys);

/** The teams that single sign-on can give. */
export const listOidcOwners = (): readonly string[] => [...new Set(loadAccessRules().map(({ owner }) => owner))];

export const screening = new Screening(blocklist, webRisk, config.webRiskRequired);
export const moderation = new Moderation(stores);
export const erasure = new Erasure(stores);

export const aliases = new AliasRules(config.reservedAliases);
const generator = new CodeGenerator(counter, aliases.isReserved);
export const creator = new LinkCreator(
  links,
  control,
  new CodeAllocator(links, control, { generator, counter, aliases, defaultStyle: config.codeStyle }),
);
export const externalIds = new ExternalIds(control, links);
export const editor = new LinkEditor(
  links,
  (urls, caller) => screening.checkEdit(urls, () => quotas.chargeCreate(caller)),
  externalIds,
);
export const listing = new Listing(table);

export const webhookNetwork = readNetwork();
export const webhooks = new WebhookStore(control, subscriptions);
export const webhookManager = new WebhookManager({
  store: webhooks,
  creator: new WebhookCreator(control, webhooks),
  keys,
  enqueue,
});
export const deliveryLog = new DeliveryLog(control);
export const webhookTester = new WebhookTester({
  send: createSender(webhookNetwork),
  health: new WebhookHealth(control),
  log: deliveryLog,
  limiter,
  enqueue,
  baseUrl,
});

export const unlocker = new Unlocker(table, control, new PasswordAttempts(limiter, requireEnv('originSecret')));
export const unlockTokens = new UnlockTokens(requireEnv('originSecret'));
export const missLimit = new MissLimit(config.missesPerMinute);
