// The kinds of the settings that the stacks and the local stack check alike.
import * as z from 'zod';
import { codeStyles } from '../../../lambdas/contract/codes.js';
import { MAX_FURTHER_DOMAINS, type DomainConfig, type WellKnown } from '../../../lambdas/contract/domains.js';
import { FORBIDDEN_SCHEMES } from '../../../lambdas/contract/urls.js';
import { fields, flag, host, json, known, list, orToken, webAddress } from './kinds.js';
import { isToken } from './tokens.js';

/** Apple's limit on its file. */
const MAX_FILE_BYTES = 128 * 1024;

const file = json(
  known(
    z
      .custom<object>(
        (value) => typeof value === 'object' && value !== null,
        "a JSON object or list, and not a file's path",
      )
      .refine((value) => Buffer.byteLength(JSON.stringify(value)) <= MAX_FILE_BYTES, 'at most 128 KB'),
  ),
).optional();

export const wellKnown = json(
  fields({ 'apple-app-site-association': file, 'assetlinks.json': file } satisfies Record<keyof WellKnown, z.ZodType>),
);

/** What a further domain has wherever it runs. */
export const domainFields = {
  // Links are stored under it, so it must be known before the deployment.
  name: host.refine((name) => /^[a-z\d.-]{1,253}$/.test(name), 'a host name of up to 253 characters, and not a token'),
  homeUrl: webAddress.optional(),
  fallbackUrl: webAddress.optional(),
  ignoreCase: flag.optional(),
  wellKnown: wellKnown.optional(),
};

export const domainList = <Domain extends { name: string }>(domain: z.ZodType<Domain>) =>
  json(
    z
      .array(domain, 'a JSON list of objects, each with a name')
      .max(MAX_FURTHER_DOMAINS, `at most ${MAX_FURTHER_DOMAINS} domains`)
      .refine(
        (domains) => new Set(domains.map(({ name }) => name)).size === domains.length,
        'a list of different names',
      ),
  );

const STYLE = `one of ${codeStyles.join(', ')}`;

export const codeStyle = orToken(z.string(STYLE).trim().toLowerCase().pipe(z.enum(codeStyles, STYLE)));

export const allowedSchemes = known(
  list(
    z
      .string()
      .toLowerCase()
      .overwrite((scheme) => scheme.replace(/:(\/\/)?$/, ''))
      .regex(/^[a-z][a-z\d+.-]*$/, 'schemes such as mailto or tel')
      .refine((scheme) => !FORBIDDEN_SCHEMES.includes(scheme), `schemes other than ${FORBIDDEN_SCHEMES.join(', ')}`),
  ),
);

const isOrigin = (text: string): boolean => /^https?:\/\/[^/?#@*]+\/?$/i.test(text) && URL.canParse(text);

export const corsOrigins = list(
  z
    .string()
    .refine((text) => text === '*' || isOrigin(text), 'origins such as https://example.com, with no path, or *')
    .transform((text) => URL.parse(text)?.origin ?? text),
);

/** The names of the domain's settings that would send a visitor back to where they were. */
export const findLoops = (name: string | undefined, domain: DomainConfig): string[] =>
  (['fallbackUrl', 'homeUrl'] as const).filter((setting) => {
    const target = domain[setting] && !isToken(domain[setting]) ? new URL(domain[setting]) : undefined;
    const loops = setting === 'homeUrl' ? target?.pathname === '/' : domain[setting]?.includes('/{code}');
    return loops && target !== undefined && target.hostname === name;
  });
