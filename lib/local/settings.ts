import type * as z from 'zod';
import { envNames, readConfig, readVariable, type Config, type Environment } from '../../lambdas/contract/config.js';
import type { FurtherDomain, WellKnown } from '../../lambdas/contract/domains.js';
import { MAX_EDGE_CACHE_SECONDS } from '../../lambdas/contract/lifetimes.js';
import { isLoopback, type Oidc } from '../../lambdas/contract/oidc.js';
import { describeFault, fields, host, list, text } from '../cdk/settings/kinds.js';
import { mayShowSecret, oidcKind } from '../cdk/settings/oidc-kind.js';
import { allowedSchemes, corsOrigins, domainFields, domainList, wellKnown } from '../cdk/settings/routing-kinds.js';

export interface LocalSettings {
  readonly port: number;
  readonly adminKey?: string;
  readonly edgeCache: boolean;
  readonly edgeFunction: boolean;
  readonly wellKnown?: WellKnown;
  readonly domains: readonly (FurtherDomain & { readonly wellKnown?: WellKnown })[];
  /** The domains that the data folder may lose. */
  readonly removedDomains: readonly string[];
  /** 0 runs each function as one thread that takes requests concurrently. */
  readonly lambdaInstances: number;
  readonly webRisk?: { readonly key: string; readonly endpoint?: string };
  readonly oidc?: Oidc;
  readonly config: Config;
}

/** Each is a thread with its own copy of the bundle. */
const MAX_LAMBDA_INSTANCES = 64;

const oidc = oidcKind({
  expected: 'a URL on this machine, such as http://127.0.0.1:9000, because the local stack calls no other',
  allowsIssuer: isLoopback,
  clientSecret: text('the client secret', /./),
});

function readKind<Value>(variable: string, kind: z.ZodType<Value>, value: unknown): Value | undefined {
  if (!value) return undefined;
  const result = kind.safeParse(value, { reportInput: true });
  if (result.success) return result.data;
  const isSecret = variable === 'SHORTLINK_OIDC' && mayShowSecret(result.error);
  throw new Error(describeFault(variable, value, result.error, isSecret));
}

/** Names with commas between them, or JSON as in cdk.json but without certificates. */
function readDomains(text = ''): LocalSettings['domains'] {
  const names = text.includes('{') ? undefined : text.match(/[^\s,"[\]]+/g)?.map((name) => ({ name }));
  return readKind('SHORTLINK_DOMAINS', domainList(fields(domainFields)), names ?? text.trim()) ?? [];
}

/** Throws, naming the variable, on a value that cannot be used. */
export function readSettings(environment: Environment): LocalSettings {
  const read = (variable: string, expected: string, isValid: (text: string) => boolean, secret = false) => {
    const text = environment[variable]?.trim();
    if (!text || isValid(text)) return text || undefined;
    throw new Error(`${variable} must be ${expected}${secret ? '' : `, not ${JSON.stringify(text)}`}.`);
  };
  const key = (variable: string) =>
    read(variable, 'letters, digits and punctuation in ASCII, without spaces', (text) => /^[!-~]+$/.test(text), true);
  const wholeNumber = (variable: string, max: number, min = 0) =>
    read(
      variable,
      `a number from ${min} to ${max}`,
      (text) => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max,
    );

  const port = wholeNumber('PORT', 65_535);
  const lambdaInstances = wholeNumber('SHORTLINK_LAMBDA_INSTANCES', MAX_LAMBDA_INSTANCES);
  const edgeCache = readVariable<boolean>(environment, 'SHORTLINK_EDGE_CACHE', true);
  // Only checked here. It is read with the functions' other settings.
  wholeNumber('SHORTLINK_EDGE_CACHE_SECONDS', MAX_EDGE_CACHE_SECONDS, 1);
  const webRiskKey = key('SHORTLINK_WEB_RISK_KEY');
  const endpoint = readVariable<string>(environment, envNames.webRiskEndpoint, '') || undefined;
  const readVariableAs = <Value>(variable: string, kind: z.ZodType<Value>) =>
    readKind(variable, kind, environment[variable]?.trim());
  const domains = readDomains(environment.SHORTLINK_DOMAINS);
  return {
    port: Number(port ?? 8080),
    adminKey: key('SHORTLINK_ADMIN_KEY'),
    edgeCache,
    edgeFunction: readVariable<boolean>(environment, 'SHORTLINK_EDGE_FUNCTION', true),
    wellKnown: readVariableAs('SHORTLINK_WELL_KNOWN', wellKnown),
    domains,
    removedDomains: readVariableAs('SHORTLINK_REMOVE_DOMAIN', list(host)) ?? [],
    lambdaInstances: Number(lambdaInstances ?? 0),
    webRisk: webRiskKey ? { key: webRiskKey, endpoint } : undefined,
    oidc: readVariableAs('SHORTLINK_OIDC', oidc),
    config: {
      ...readConfig({ ...environment, SHORTLINK_DOMAINS: undefined }),
      domains,
      allowedSchemes: readVariableAs('SHORTLINK_ALLOWED_SCHEMES', allowedSchemes) ?? [],
      corsOrigins: readVariableAs('SHORTLINK_CORS_ORIGINS', corsOrigins) ?? [],
    },
  };
}
