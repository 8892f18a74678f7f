import type { Environment } from 'aws-cdk-lib';
import type * as z from 'zod';
import { stackPropNames } from './company-props.js';
import { findConflicts } from './conflicts.js';
import { flagFromText, listFromText, numberFromText, objectFromText } from './from-text.js';
import { mayShowSecret } from './oidc-schemas.js';
import { parseSetting, SettingsError, type IsHidden } from './parse.js';
import { constructs, flags, lists, numbers, objects, propSchemas } from './prop-schemas.js';
import { defaults, type Settings, type ShortlinkProps } from './props.js';
import { hasToken } from './token-schemas.js';

type Schemas = Readonly<Record<string, z.ZodType>>;

const forCode: readonly string[] = [...Object.keys(constructs), ...stackPropNames.filter((name) => name !== 'tags')];

/** The props that are meant for cdk.json too. */
export const settingNames = Object.keys(propSchemas).filter((name) => !forCode.includes(name));

const after = (parser: z.ZodType, group: Schemas): Schemas =>
  Object.fromEntries(Object.entries(group).map(([name, schema]) => [name, parser.pipe(schema)]));

const contextSchemas = {
  ...propSchemas,
  ...after(flagFromText, flags),
  ...after(numberFromText, numbers),
  ...after(listFromText, lists),
  ...after(objectFromText, objects),
};

function describeUnknown(key: string): string {
  const bare = (name: string) => name.toLowerCase().replace(/[^a-z]|s$/g, '');
  const meant = key === 'stackName' ? 'name' : Object.keys(propSchemas).find((name) => bare(name) === bare(key));
  return `${key} is not a setting. ${meant ? `Did you mean ${meant}?` : `The settings are ${settingNames.join(', ')}.`}`;
}

/** Throws one error that names every invalid setting. An empty value counts as not set. */
function parseAll(schemas: Schemas, values: object): ShortlinkProps {
  const problems: string[] = [];
  const props: Record<string, unknown> = {};
  for (const [name, value] of Object.entries<unknown>({ ...values })) {
    const schema = Object.hasOwn(schemas, name) ? schemas[name] : undefined;
    // The user may have given a secret itself in place of its name. A token's encoding would only confuse.
    const isHidden: IsHidden = (issue) =>
      name === 'webRiskSecret' || (name === 'oidc' && mayShowSecret(issue)) || hasToken(issue.input);
    try {
      if (!schema) problems.push(describeUnknown(name));
      else if (value != null && value !== '') props[name] = parseSetting(name, schema, value, isHidden);
    } catch (error) {
      if (!(error instanceof SettingsError)) throw error;
      problems.push(error.message);
    }
  }
  if (problems.length > 0) throw new SettingsError(problems.join('\n'));
  return props;
}

/** The props that the settings in cdk.json and `-c` stand for. Any of them may be text. */
export const parseContext = (context: object): ShortlinkProps => parseAll(contextSchemas, context);

/** Checks the props, each and together, and adds the defaults. `inherited` fills in `env`. */
export function checkSettings(id: string, props: ShortlinkProps, inherited: Environment = {}): Settings {
  const given = parseAll(propSchemas, { ...props, name: props.name || id });
  const { account = inherited.account, region = inherited.region } = given.env ?? {};
  const settings = { ...defaults, ...given, env: { account, region } } as Settings;
  const conflicts = [...findConflicts(settings, given)];
  if (conflicts.length > 0) throw new SettingsError(conflicts.join('\n'));
  return settings;
}
