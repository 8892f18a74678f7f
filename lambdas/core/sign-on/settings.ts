import { readFileSync } from 'node:fs';
import type { AccessRule } from '../../contract/oidc.js';
import { readEnv, requireEnv } from '../platform/config.js';

export const hasSingleSignOn = readEnv('oidcIssuer') !== undefined;

let rules: readonly AccessRule[] | undefined;

/** None without single sign-on. */
export function loadAccessRules(): readonly AccessRule[] {
  rules ??= hasSingleSignOn ? (JSON.parse(readFileSync(requireEnv('oidcAccessFile'), 'utf8')) as AccessRule[]) : [];
  return rules;
}
