import type { DeclaredKey } from '../contract/declared-keys.js';
import { Screening } from '../core/abuse/screening.js';
import { Authenticator } from '../core/access/authenticator.js';
import { KeyDirectory } from '../core/access/declared-keys.js';
import { KeyManager } from '../core/access/key-manager.js';
import { MissLimit } from '../core/access/miss-limit.js';
import { PasswordAttempts } from '../core/access/password-attempts.js';
import { Quotas } from '../core/access/quotas.js';
import { UnlockTokens } from '../core/access/unlock-tokens.js';
import { AliasRules } from '../core/codes/alias.js';
import { CodeGenerator } from '../core/codes/generator.js';
import { createStores, type StoreDependencies } from '../core/composition/stores.js';
import { CodeAllocator } from '../core/links/allocator.js';
import { LinkCreator } from '../core/links/creator.js';
import { LinkEditor } from '../core/links/editor.js';
import { ExternalIds } from '../core/links/external-ids.js';
import { OwnHosts } from '../core/links/hosts.js';
import { Listing } from '../core/links/listing.js';
import { Unlocker } from '../core/links/unlocker.js';
import type { Secret } from '../core/platform/secret.js';
import { Grants } from '../core/sign-on/grants.js';
import { People } from '../core/sign-on/people.js';
import type { SignOnSettings } from '../core/sign-on/provider.js';
import { DeliveryLog } from '../core/webhooks/delivery-log.js';
import { WebhookManager } from '../core/webhooks/manager.js';
import { createSender } from '../core/webhooks/sender.js';
import { WebhookStore } from '../core/webhooks/store.js';
import type { Network } from '../core/webhooks/target.js';
import { Cookies } from './cookies.js';
import { Domains } from './domains.js';
import { LinkPresenter } from './present.js';

/** All that the API takes from outside. `envNames` in the contract describes the values. */
export interface ApiDependencies extends StoreDependencies {
  readonly ownHosts: string;
  readonly originSecret: string;
  readonly firstAdminKey: Secret;
  readonly declaredKeys: readonly DeclaredKey[];
  readonly webhookNetwork: Network;
  readonly signOn?: SignOnSettings;
}

/** What the routes work with. */
export type Services = ReturnType<typeof createServices>;

export function createServices(dependencies: ApiDependencies) {
  const { config, baseUrl, originSecret, webhookNetwork } = dependencies;
  const stores = createStores(dependencies);
  const { table, control, links, counter, limiter, enqueue } = stores;
  const ownHosts = new OwnHosts([dependencies.ownHosts, ...config.domains.map(({ name }) => name)].join());

  const accessRules = dependencies.signOn?.access ?? [];
  const keys = new KeyDirectory(control, dependencies.declaredKeys);
  const people = new People(control, accessRules, config.createsPerHour);
  const quotas = new Quotas(limiter, config, originSecret);
  async function loadKey(id: string) {
    const key = await keys.getWithHash(id);
    return key && (await people.restrict([key]))[0];
  }

  const screening = new Screening(stores.blocklist, stores.webRisk, config.webRiskRequired);
  const aliases = new AliasRules(config.reservedAliases);
  const generator = new CodeGenerator(counter, aliases.isReserved);
  const externalIds = new ExternalIds(control, links);
  const codes = { generator, counter, aliases, defaultStyle: config.codeStyle };

  const webhooks = new WebhookStore(control, stores.subscriptions);

  return {
    ...stores,
    config,
    baseUrl,
    ownHosts,
    originSecrets: originSecret.split(','),
    domains: new Domains(config, baseUrl, ownHosts, links),
    cookies: new Cookies(baseUrl),
    presenter: new LinkPresenter(stores.stats, baseUrl),

    hasSingleSignOn: dependencies.signOn !== undefined,
    accessRules,
    keys,
    people,
    quotas,
    authenticator: new Authenticator(loadKey, dependencies.firstAdminKey, config.createsPerHour),
    keyManager: new KeyManager(control, keys, quotas),
    grants: new Grants(control, keys),

    screening,
    aliases,
    externalIds,
    creator: new LinkCreator(links, control, new CodeAllocator(links, control, externalIds, codes)),
    editor: new LinkEditor(
      links,
      (urls, caller) => screening.checkEdit(urls, () => quotas.chargeCreate(caller)),
      externalIds,
    ),
    listing: new Listing(table),

    webhookNetwork,
    webhooks,
    deliveryLog: new DeliveryLog(control),
    webhookManager: new WebhookManager(control, webhooks, keys, enqueue),
    sendWebhook: createSender(webhookNetwork),

    unlocker: new Unlocker(table, control, new PasswordAttempts(limiter, originSecret)),
    unlockTokens: new UnlockTokens(originSecret),
    missLimit: new MissLimit(config.missesPerMinute),
  };
}
