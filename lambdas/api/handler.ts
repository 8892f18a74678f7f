import { readFileSync } from 'node:fs';
import type { DeclaredKey } from '../contract/declared-keys.js';
import { ACCESS_CACHE_SECONDS } from '../contract/lifetimes.js';
import type { AccessRule } from '../contract/oidc.js';
import { readStoreDependencies } from '../core/composition/environment.js';
import { readEnv, requireEnv } from '../core/platform/config.js';
import { cachedSecret } from '../core/platform/secret.js';
import { parseNetwork } from '../core/webhooks/target.js';
import { createApi } from './api.js';

const readJson = (file: string): unknown => JSON.parse(readFileSync(file, 'utf8'));

const declaredKeysFile = readEnv('declaredKeysFile');
const issuer = readEnv('oidcIssuer');

export const handler = createApi({
  ...readStoreDependencies(),
  ownHosts: requireEnv('ownHosts'),
  originSecret: requireEnv('originSecret'),
  firstAdminKey: cachedSecret(requireEnv('adminKeySecret'), ACCESS_CACHE_SECONDS),
  declaredKeys: declaredKeysFile ? (readJson(declaredKeysFile) as DeclaredKey[]) : [],
  webhookNetwork: parseNetwork(readEnv('webhookNetwork')),
  signOn: issuer
    ? {
        issuer,
        clientId: requireEnv('oidcClientId'),
        clientSecret: cachedSecret(requireEnv('oidcSecret'), ACCESS_CACHE_SECONDS),
        groupsClaim: readEnv('oidcGroupsClaim'),
        verifiedDomains: readEnv('oidcVerifiedDomains')?.split(','),
        access: readJson(requireEnv('oidcAccessFile')) as AccessRule[],
      }
    : undefined,
});
