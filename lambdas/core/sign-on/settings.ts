import type { Oidc } from '../../contract/oidc.js';
import type { Secret } from '../platform/secret.js';

export interface SignOnSettings extends Omit<Oidc, 'clientSecret'> {
  readonly clientSecret: Secret;
}
