import * as z from 'zod';
import { splitResults } from '../../contract/conversions.js';
import { timestamp } from './fields.js';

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
