import * as z from 'zod';
import { splitResults } from '../../contract/conversions.js';
import { limits } from '../../contract/limits.js';
import { failsWith, hasNoControl, nonEmptyText, timestamp } from './fields.js';

const currencies = new Set(Intl.supportedValuesOf('currency'));

export const NewConversion = z
  .strictObject({
    click: nonEmptyText(limits.clickToken).describe('The `sl_click` parameter that the visitor came with.'),
    id: z
      .preprocess(
        (id: string | number) => (Number.isSafeInteger(id) ? String(id) : id),
        nonEmptyText(limits.externalId),
      )
      .describe('Your own id, such as an order number. Each counts once for its owner.'),
    name: nonEmptyText(limits.conversionName)
      .refine(...hasNoControl)
      .describe('What happened, such as `purchase`.'),
    value: z
      .number()
      .min(0)
      .max(limits.conversionValue)
      .refine(Number.isInteger, "must be a whole number of the currency's smallest unit, such as 1999 for 19.99")
      .nullish()
      .describe("A whole number of the currency's smallest unit, such as cents."),
    currency: z
      .string()
      .trim()
      .toUpperCase()
      .refine((code) => currencies.has(code), 'must be an ISO 4217 code such as EUR or USD')
      .nullish()
      .describe('An ISO 4217 code. Give it with `value`.'),
  })
  .refine(({ value, currency }) => value == null || currency != null, {
    path: ['currency'],
    ...failsWith({ code: 'required' }, 'must be given with a value'),
  })
  .refine(({ value, currency }) => value != null || currency == null, {
    path: ['value'],
    ...failsWith({ code: 'required' }, 'must be given with a currency'),
  })
  .meta({ id: 'NewConversion' });

export const Conversion = z
  .object({
    id: z.string(),
    name: z.string(),
    value: z.int().nullable(),
    currency: z.string().nullable(),
    link_id: z.string(),
    variant: z.string().describe('As it was named at the click.'),
    clicked_at: timestamp.describe('Reports count the conversion at this time.'),
    created_at: timestamp,
    repeated: z.literal(true).optional().describe('Present when this `id` had been reported before.'),
  })
  .meta({ id: 'Conversion' });

const revenue = z
  .array(z.object({ currency: z.string(), value: z.int() }))
  .describe("One sum for each currency, in that currency's smallest unit.");

const convertedClicks = z.int().describe('The clicks that led to at least one conversion.');
const rate = z.number().nullable().describe('`converted_clicks` as a share of the clicks. Null without clicks.');

export const conversionCount = z
  .int()
  .nullable()
  .describe("Those that followed the period's clicks. Null with a filter other than `variant`.");

export const conversionTotals = { conversions: conversionCount, revenue: revenue.nullable() };

export const conversionFigures = {
  ...conversionTotals,
  converted_clicks: convertedClicks.nullable(),
  conversion_rate: rate,
  top_conversions: z.array(z.object({ name: z.string(), conversions: z.int(), revenue })).nullable(),
};

export const SplitTest = z
  .object({
    variants: z.array(
      z.object({
        variant: z.string(),
        former_names: z.array(z.string()).describe('Its figures include those from under these names.'),
        clicks: z.int(),
        conversions: z.int(),
        converted_clicks: convertedClicks,
        conversion_rate: rate,
        revenue,
      }),
    ),
    result: z
      .enum(splitResults)
      .describe(
        "`significant` if the leader's rate is above every other by more than chance. `changed` if the period has clicks from before `changed_at`.",
      ),
    leader: z.string().nullable().describe('The variant with the highest rate, unless two share it.'),
    p_value: z
      .number()
      .nullable()
      .describe('Of a two-sided z-test of two proportions, with the Bonferroni correction.'),
    changed_at: timestamp.nullable().describe("With `changed`: when a variant's name last got another destination."),
  })
  .meta({ id: 'SplitTest' });
