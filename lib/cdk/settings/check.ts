import type { Environment } from 'aws-cdk-lib';
import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import * as z from 'zod';
import { isCode } from '../../../lambdas/contract/codes.js';
import { configToEnvironment } from '../../../lambdas/contract/config.js';
import { MAX_EDGE_CACHE_SECONDS } from '../../../lambdas/contract/lifetimes.js';
import { codeOnlyKinds, companyKinds, findCompanyConflicts } from './company-kinds.js';
import { between, describeFault, fields, flag, host, json, known, list, text, webAddress, whole } from './kinds.js';
import { mayShowSecret, oidcKind } from './oidc-kind.js';
import { defaults, type Settings, type ShortlinkProps } from './props.js';
import { findReplicaConflicts, replicaRegions } from './replicas.js';
import {
  allowedSchemes,
  codeStyle,
  corsOrigins,
  domainFields,
  domainList,
  findLoops,
  wellKnown,
} from './routing-kinds.js';
import { hasToken, isListToken } from './tokens.js';

export class SettingsError extends Error {}

const SHIELD_REGIONS = [
  ...['us-east-1', 'us-east-2', 'us-west-2', 'sa-east-1', 'eu-west-1', 'eu-west-2', 'eu-central-1', 'me-central-1'],
  ...['ap-south-1', 'ap-northeast-1', 'ap-northeast-2', 'ap-southeast-1', 'ap-southeast-2'],
];
const LOG_DAYS = Object.values(RetentionDays).filter(
  (days) => typeof days === 'number' && days !== RetentionDays.INFINITE,
);
/** Lambda allows 4 KB of environment, and the stack's own variables need the rest. */
const CONFIG_BYTES = 2500;
/** What each further domain adds to the stack's own variables, besides its name. */
const DISTRIBUTION_BYTES = 32;
/** What single sign-on adds to them, besides its values. */
const OIDC_BYTES = 150;

const count = between(1, 999_999_999);
const firewallRate = between(10, 2_000_000_000);
const tableName = text("a table's name (not its ARN)", /^[\w.-]{3,255}$/);
const certificateArn = text(
  'the ARN of an ACM certificate in us-east-1, the only region that CloudFront takes them from',
  /^arn:aws:acm:us-east-1:\d{12}:certificate\/[\w-]+$/,
);
const hostedZoneId = text(
  "a Route 53 zone's id, such as Z0123456789ABC",
  /^(\/hostedzone\/)?Z[A-Z\d]{1,31}$/,
).transform((id) => id.replace('/hostedzone/', ''));
/** Google's keys and client secrets can be told from a name by how they start. */
const secretId = (what: string) =>
  text(
    `a secret's name or complete ARN, never the ${what} itself`,
    /^(arn:aws:secretsmanager:[a-z\d-]+:\d{12}:secret:[\w/+=.@-]+-[a-zA-Z\d]{6}|(?!AIza|GOCSPX-)[\w/+=.@-]{1,512})$/,
  );

const kinds = {
  env: json(z.custom<Environment>((value) => typeof value === 'object', 'an object with an account and a region')),
  name: known(text('up to 24 letters, digits and hyphens, starting with a letter', /^[a-z][a-z\d-]{0,23}$/i)),
  throwaway: flag,
  domainName: host,
  certificateArn,
  hostedZoneId,
  domains: domainList(fields({ ...domainFields, certificateArn, hostedZoneId: hostedZoneId.optional() })),
  wellKnown,
  edgeFunction: flag,
  originShieldRegion: text(`one of ${SHIELD_REGIONS.join(', ')}`, new RegExp(`^(${SHIELD_REGIONS.join('|')})$`)),
  originSecrets: known(list(text('labels of up to 16 letters and digits', /^[a-z\d]{1,16}$/i))).refine(
    (labels) => [1, 2].includes(labels.length) && labels[0] !== labels[1],
    'one label, or two different ones',
  ),
  replicaRegions,
  firewall: flag,
  firewallRequests: firewallRate,
  firewallApiRequests: firewallRate,
  dax: flag,
  daxNodeType: text('a DAX node type, such as dax.r5.large', /^dax\.[a-z]\d[a-z]*\.(small|medium|\d*x?large)$/),
  daxNodes: whole('1, or 3 to 10', (nodes) => nodes === 1 || (nodes >= 3 && nodes <= 10)),
  daxZones: list(text('names of availability zones, such as eu-west-1a', /^[a-z]{2}(-[a-z]+)+-\d[a-z]$/))
    .refine((zones) => !isListToken(zones), 'a list whose length is known before the deployment')
    .refine((zones) => zones.length >= 2 && new Set(zones).size === zones.length, 'two or more different zones'),
  streamShards: between(1, 10_000),
  streamRetentionHours: known(between(24, 168)),
  logRetentionDays: whole(`one of ${LOG_DAYS.join(', ')}`, (days) => LOG_DAYS.map(Number).includes(days)).pipe(
    z.custom<RetentionDays>(),
  ),
  alarmEmail: text('one email address', /^[^\s@,;<>]+@[^\s@,;<>]+\.[^\s@,;<>]+$/),
  dashboard: flag,
  webRiskSecret: secretId('key'),
  oidc: oidcKind({
    expected: 'an https URL',
    allowsIssuer: ({ protocol }) => protocol === 'https:',
    clientSecret: secretId('client secret'),
  }),
  linksTable: tableName,
  clicksTable: tableName,
  controlTable: tableName,
  anonymous: flag,
  createsPerHour: count,
  anonymousCreatesPerHour: count,
  reportsPerHour: count,
  missesPerMinute: count,
  purgesPerHour: count,
  edgeCacheSeconds: known(between(1, MAX_EDGE_CACHE_SECONDS)),
  retentionDays: between(1, 36_500),
  clickExport: flag,
  reservedAliases: list(z.string().normalize().refine(isCode, 'aliases of letters, digits, _ and -')),
  trustedDomains: list(host),
  webRiskRequired: flag,
  rescanLookups: count,
  fallbackUrl: webAddress,
  homeUrl: webAddress,
  ignoreCase: flag,
  codeStyle,
  allowedSchemes,
  corsOrigins,
  ...companyKinds,
  ...codeOnlyKinds,
} satisfies { [Name in keyof Required<ShortlinkProps>]: z.ZodType<ShortlinkProps[Name]> };

type Name = keyof typeof kinds;

/** Those that cdk.json can hold. */
export const settingNames = Object.keys(kinds).filter((name) => !(name in codeOnlyKinds)) as (keyof ShortlinkProps)[];

/** Settings that are useless or harmful without another one. */
const needs: Partial<Record<Name, Name>> = {
  domainName: 'certificateArn',
  certificateArn: 'domainName',
  hostedZoneId: 'domainName',
  firewallRequests: 'firewall',
  firewallApiRequests: 'firewall',
  webRiskRequired: 'webRiskSecret',
};

function unknownSetting(key: string): string {
  const bare = (name: string) => name.toLowerCase().replace(/[^a-z]|s$/g, '');
  const meant = key === 'stackName' ? 'name' : Object.keys(kinds).find((name) => bare(name) === bare(key));
  return `${key} is not a setting. ${meant ? `Did you mean ${meant}?` : `The settings are ${settingNames.join(', ')}.`}`;
}

function conflicts(settings: Settings, given: ShortlinkProps): string[] {
  const problems = Object.entries(needs)
    .filter(([name, needed]) => given[name as Name] && !settings[needed])
    .map(([name, needed]) => `${name} needs ${needed} to be set too.`);
  problems.push(...findCompanyConflicts(settings), ...findReplicaConflicts(settings));
  if (settings.clickExport && hasToken(settings.retentionDays)) {
    problems.push('With clickExport, retentionDays must be known before the deployment, so without tokens.');
  }
  const { domainName, domains = [] } = settings;
  const domainBytes = domains.reduce((total, { name }) => total + name.length + DISTRIBUTION_BYTES, 0);
  const oidcVariables = settings.oidc ? JSON.stringify({ ...settings.oidc, access: undefined }) : '';
  const variables = JSON.stringify(configToEnvironment(settings)) + oidcVariables;
  if (Buffer.byteLength(variables) + domainBytes + (settings.oidc ? OIDC_BYTES : 0) > CONFIG_BYTES) {
    problems.push(
      `reservedAliases, trustedDomains, the other lists and the URLs must fit in ${CONFIG_BYTES} bytes together.`,
    );
  }
  if (domains.some(({ name }) => name === domainName)) problems.push('domains must not repeat domainName.');
  const loops = [
    ...findLoops(domainName, settings),
    ...domains.flatMap((domain) => findLoops(domain.name, domain).map((setting) => `${domain.name}'s ${setting}`)),
  ];
  return [...problems, ...loops.map((setting) => `${setting} would send visitors round in a circle.`)];
}

/** The user may have given a secret itself in place of its name, so such a value is not printed. */
const isSecret = (key: string, error: z.ZodError): boolean =>
  key === 'webRiskSecret' || (key === 'oidc' && mayShowSecret(error));

/** Throws one error that names every setting at fault. An empty value counts as not set. `inherited` fills in `env`. */
export function checkSettings(id: string, props: ShortlinkProps, inherited: Environment = {}): Settings {
  const set = Object.entries<unknown>({ ...props }).filter(
    ([key, value]) => !Object.hasOwn(kinds, key) || (value != null && value !== ''),
  );
  const problems: string[] = [];
  const given: Record<string, unknown> = {};
  for (const [key, value] of new Map([['name', id], ...set])) {
    const result = Object.hasOwn(kinds, key) ? kinds[key as Name].safeParse(value, { reportInput: true }) : undefined;
    if (!result) problems.push(unknownSetting(key));
    else if (result.success) given[key] = result.data;
    else problems.push(describeFault(key, value, result.error, isSecret(key, result.error)));
  }
  const { account = inherited.account, region = inherited.region } = (given.env ?? {}) as Environment;
  const settings = { ...defaults, name: id, ...given, env: { account, region } };
  if (problems.length === 0) problems.push(...conflicts(settings, given));
  if (problems.length > 0) throw new SettingsError(problems.join('\n'));
  return settings;
}
