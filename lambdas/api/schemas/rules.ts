import { whereAlpha2 } from 'iso-3166-1';
import * as z from 'zod';
import { limits } from '../../contract/limits.js';
import { builtInVariants, devices, systems, type Rule, type SplitVariant } from '../../contract/rules.js';
import { quote } from '../../core/platform/api-error.js';
import { anyCase, failsWith, hasNoControl, instant, nonEmptyText, text, timestamp, type Members } from './fields.js';

/** Kosovo has no code in ISO 3166, but geolocation databases report this one. */
const KOSOVO = 'XK';

const country = z
  .string()
  .trim()
  .toUpperCase()
  .refine((code) => code === KOSOVO || whereAlpha2(code) !== undefined, {
    error: ({ input }) =>
      `is ${quote(String(input))}, which is not a country. Use a two-letter ISO code such as ${input === 'UK' ? 'GB for the United Kingdom' : 'DE'}`,
  });

/** Made on first use, because loading the names slows a cold start. */
let languageNames: Intl.DisplayNames | undefined;

function isLanguage(tag: string): boolean {
  const [, primary] = /^([a-z]{2,3})(?:-[a-z\d]{2,8}){0,3}$/.exec(tag) ?? [];
  languageNames ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  if (!primary || languageNames.of(primary) === undefined) return false;
  // Browsers send the two-letter code where there is one, so `deu` would match nobody.
  return primary.length === 2 || new Intl.Locale(primary).language.length === 3;
}

const language = z
  .string()
  .trim()
  .toLowerCase()
  .overwrite((tag) => tag.replaceAll('_', '-'))
  .refine(isLanguage, {
    error: ({ input }) => `is ${quote(String(input))}, which is not a language. Use a tag such as de or pt-BR`,
  });

const listOf = <Member>(member: z.ZodType<Member, string>, max: number = limits.members) =>
  z
    .array(member)
    .min(1, 'is empty. Leave it out to match everyone')
    .max(max, `has more than ${max} members`)
    .transform((members) => [...new Set(members)]);

/** The SDK cannot store an object that has a `constructor` of its own. */
const parameterName = nonEmptyText(limits.ruleParameter)
  .refine(...hasNoControl)
  .refine((value) => value !== 'constructor' && !value.includes('='));

const query = z
  .record(z.string(), text(limits.ruleParameter).refine(...hasNoControl))
  .refine(
    (pairs) => Object.keys(pairs).length > 0,
    failsWith({ code: 'empty' }, 'is empty. Leave it out to match everyone'),
  )
  .refine(
    (pairs) => Object.keys(pairs).length <= limits.ruleParameters,
    failsWith({ code: 'too_many', maximum: limits.ruleParameters }, `has more than ${limits.ruleParameters} names`),
  )
  .refine(
    (pairs) => Object.keys(pairs).every((name) => parameterName.safeParse(name).data === name),
    `has a name that is empty, over ${limits.ruleParameter} characters or "constructor", or that has "=" or blanks around it`,
  );

const conditions = z
  .strictObject({
    countries: listOf(country).optional().describe('ISO 3166 codes such as `DE`.'),
    systems: listOf(anyCase(systems)).optional(),
    devices: listOf(anyCase(devices)).optional(),
    languages: listOf(language, limits.ruleLanguages)
      .optional()
      .describe("Compared with the visitor's first choice. `de` covers `de-AT`, and `zh-HK` covers `zh-Hant-HK`."),
    query: query.optional().describe("Parameters that the visitor's query must have, with these values."),
    from: instant('00:00:00').optional().describe('A time with its offset, or a date (its start in UTC).'),
    until: instant('23:59:59.999').optional().describe('A time with its offset, or a date (its end in UTC).'),
  })
  .refine(
    (given) => Object.keys(given).length > 0,
    failsWith({ code: 'empty' }, 'is empty. Add a condition, or remove the rule'),
  )
  .superRefine(({ from, until }, context) => {
    if (!from || !until || from < until) return;
    const params = { code: 'too_early', time: from } satisfies Members;
    context.addIssue({ code: 'custom', path: ['until'], message: 'must be after the start of the period', params });
  });

const name = nonEmptyText(limits.variantName)
  .refine(...hasNoControl)
  .refine((value) => !builtInVariants.some((own) => own === value.toLowerCase()), {
    params: { code: 'reserved' } satisfies Members,
    error: ({ input }) => `cannot be ${quote(String(input))}: ${builtInVariants.join(', ')} are built in`,
  });

export const rules = z
  .array(z.strictObject({ name, if: conditions, url: z.string() }))
  .max(limits.rules, `has more than ${limits.rules} rules`)
  .describe('The first rule whose conditions all hold gives the destination.') satisfies z.ZodType<Rule[]>;

const SPLIT_SIZE = `must have 2 to ${limits.split} variants`;

export const split = z
  .array(z.strictObject({ name, url: z.string(), weight: z.number().gt(0, 'must be above 0').max(limits.weight) }))
  .max(limits.split, SPLIT_SIZE)
  .refine(({ length }) => length !== 1, failsWith({ code: 'too_few', minimum: 2 }, SPLIT_SIZE))
  .describe('Shares out the visitors whom no rule matches, by weight.') satisfies z.ZodType<SplitVariant[]>;

export const ShownRule = z
  .object({
    name: z.string(),
    if: z
      .object({
        countries: z.array(z.string()),
        systems: z.array(z.enum(systems)),
        devices: z.array(z.enum(devices)),
        languages: z.array(z.string()),
        query: z.record(z.string(), z.string()),
        from: timestamp,
        until: timestamp,
      })
      .partial(),
    url: z.string(),
  })
  .meta({ id: 'Rule' });

export const ShownVariant = z.object({ name: z.string(), url: z.string(), weight: z.number() }).meta({ id: 'Variant' });
