import { OIDC_ACCESS_FILE, type Oidc } from '../../../lambdas/contract/oidc.js';
import type { ShortlinkFunction } from './shortlink-function.js';

/** The rules go in a layer, since they can be too many for the environment. The rest may be tokens, and so cannot. */
export function useSingleSignOn(api: ShortlinkFunction, oidc: Oidc): void {
  api.setEnv('oidcIssuer', oidc.issuer);
  api.setEnv('oidcClientId', oidc.clientId);
  if (oidc.groupsClaim) api.setEnv('oidcGroupsClaim', oidc.groupsClaim);
  if (oidc.verifiedDomains?.length) api.setEnv('oidcVerifiedDomains', oidc.verifiedDomains.join());
  api.useSecret('oidcSecret', oidc.clientSecret);
  api.useFile('oidcAccessFile', { id: 'OidcAccess', file: OIDC_ACCESS_FILE, text: JSON.stringify(oidc.access) });
}
