import { OIDC_ACCESS_FILE, type Oidc } from '../../../lambdas/contract/oidc.js';
import { sum, type Alarms } from './alarms.js';
import type { ShortlinkFunction } from './shortlink-function.js';

/** The rules go in a layer, since they can be too many for the environment. */
export function useAccessRules(reader: ShortlinkFunction, { access }: Oidc): void {
  reader.useFile('oidcAccessFile', { id: 'OidcAccess', file: OIDC_ACCESS_FILE, text: JSON.stringify(access) });
}

/** These may be tokens, and so cannot go in a layer. */
export function useSingleSignOn(api: ShortlinkFunction, oidc: Oidc): void {
  api.setEnv('oidcIssuer', oidc.issuer);
  api.setEnv('oidcClientId', oidc.clientId);
  if (oidc.groupsClaim) api.setEnv('oidcGroupsClaim', oidc.groupsClaim);
  if (oidc.verifiedDomains?.length) api.setEnv('oidcVerifiedDomains', oidc.verifiedDomains.join());
  api.useSecret('oidcSecret', oidc.clientSecret);
}

export function watchApi(alarms: Alarms, { lambda }: ShortlinkFunction): void {
  alarms.add('ApiErrors', {
    meaning: 'API requests are failing.',
    metric: sum(alarms.count('ApiUnavailable'), lambda.metricErrors()),
    atLeast: 5,
  });
  alarms.add('CodeCollisions', {
    meaning: 'Generated codes are already taken, so the counter may have gone back.',
    metric: alarms.count('CodeCollision'),
    atLeast: 3,
  });
  alarms.add('CounterFailing', {
    meaning: 'The counter cannot be moved. Creates will fail once the leased ids are used up.',
    metric: alarms.count('LeaseFailed'),
    atLeast: 3,
  });
  alarms.add('ThreatLookupFailures', {
    meaning: 'Web Risk is not answering, so destinations go unchecked or are refused.',
    metric: alarms.count('ThreatLookupFailed'),
    atLeast: 5,
  });
  alarms.add('AbuseReports', { meaning: 'Someone reported a link.', metric: alarms.count('AbuseReport') });
}
