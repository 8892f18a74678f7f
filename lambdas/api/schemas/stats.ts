import * as z from 'zod';
import { breakdowns, type Breakdown, type BreakdownLists, type ClickNames } from '../../contract/breakdowns.js';
import { clickFilterNames, clickLimits } from '../../contract/click-filters.js';
import { limits } from '../../contract/limits.js';
import { topLinkStates } from '../../contract/stats-report.js';
import { conversionCount, conversionFigures, conversionTotals, SplitTest } from './conversions.js';
import { cursorQuery, nextCursor } from './fields.js';
import { LinkQuery } from './links.js';

const date = z.iso.date('must be a real date such as 2031-03-01');
const clicks = z.int();

const flag = z.enum(['true', 'false']);

const createFilter = ({ name }: Breakdown) =>
  z
    .array(z.string().max(name === 'referrer' ? limits.url : clickLimits.name))
    .max(clickLimits.filterValues)
    .optional()
    .describe(`Only clicks with this ${name}. Repeat it to match any of several.`);

const filterQuery = {
  ...(Object.fromEntries(breakdowns.map((each) => [each.name, createFilter(each)])) as Record<
    keyof ClickNames,
    ReturnType<typeof createFilter>
  >),
  qr: z
    .array(flag)
    .max(clickLimits.filterValues)
    .optional()
    .describe('Only scans of a tracked QR code, or only other clicks.'),
};

const periodQuery = {
  from: date
    .optional()
    .describe(`The first day, in \`tz\`. By default the range is 30 days, and at most ${limits.statsDays}.`),
  to: date.optional().describe('The last day, in `tz`. By default today.'),
  tz: z.string().trim().max(64).optional().describe('An IANA time zone. By default UTC.'),
  format: z.enum(['json', 'csv']).optional(),
  ...filterQuery,
};

export const StatsQuery = z.strictObject({
  ...periodQuery,
  interval: z
    .enum(['day', 'hour'])
    .optional()
    .describe(`\`hour\` adds \`by_hour\`, for up to ${limits.statsHourlyDays} days.`),
  compare: flag.optional().describe('Adds `previous`, the totals of as many days just before.'),
});

export const OverviewQuery = StatsQuery.extend({
  owner: LinkQuery.shape.owner,
  tag: LinkQuery.shape.tag.describe(
    `Only the links that have this tag now. More than ${limits.statsTagLinks} of them need \`page_size\`.`,
  ),
  page_size: z.coerce
    .number()
    .int()
    .min(1)
    .max(limits.statsTagPage)
    .optional()
    .describe("Answers in pages. Each covers up to this many of the tag's links, and the tag's figures are their sum."),
  ...cursorQuery,
});

export const ClicksQuery = z.strictObject({
  link: z
    .string()
    .optional()
    .describe("A link's id. Without it or `tag`, the list has the clicks that went to `owner`."),
  tag: LinkQuery.shape.tag.describe(`The owner's links that have this tag now, up to ${limits.statsTagLinks}.`),
  owner: LinkQuery.shape.owner,
  ...periodQuery,
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .max(clickLimits.page)
    .optional()
    .describe(
      `By default ${clickLimits.defaultPage}. CSV without it has all of the clicks, up to ${clickLimits.file}.`,
    ),
  ...cursorQuery,
});

const completeFrom = z.iso
  .datetime()
  .nullable()
  .describe(
    'The time before which clicks are missing, because they have expired or an earlier release did not record what was asked for. Null if none are.',
  );

const Click = z
  .object({
    id: z.string().describe('The same as in webhooks and the export.'),
    at: z.iso.datetime(),
    link_id: z.string(),
    code: z.string(),
    domain: z.string(),
    owner: z.string().nullable().describe('Who owned the link at that time.'),
    external_id: z.string().nullable(),
    tags: z.array(z.string()).readonly(),
    qr: z.boolean(),
    ...(Object.fromEntries(breakdowns.map(({ name }) => [name, z.string()])) as Record<keyof ClickNames, z.ZodString>),
  })
  .meta({ id: 'Click' });

export const ClickPage = z
  .object({ clicks: z.array(Click), complete_from: completeFrom, next_cursor: nextCursor })
  .meta({ id: 'ClickPage' });

const visitors = z.int().describe('Exact up to 750, and then an estimate.');

const breakdownLists = Object.fromEntries(
  breakdowns.map(({ key, name, description }): [string, z.ZodType] => [
    key,
    z
      .array(z.object({ [name]: z.string(), ...(name === 'city' && { country: z.string().nullable() }), clicks }))
      .meta({ description }),
  ]),
) as { [Key in keyof BreakdownLists]: z.ZodType<BreakdownLists[Key]> };

const previous = z.object({
  from: date,
  to: date,
  complete_from: completeFrom,
  total_clicks: clicks,
  bot_clicks: clicks,
  qr_clicks: clicks,
  unique_visitors: visitors.nullable(),
  ...conversionTotals,
  comparable_clicks: clicks.describe(
    "Its clicks before `comparable_until`. Set these against the report's `total_clicks`.",
  ),
  comparable_until: z.iso
    .datetime()
    .nullable()
    .describe("While the report's period is not over, the moment at which this one had got as far."),
});

const report = {
  from: date,
  to: date,
  tz: z.string(),
  filters: z
    .partialRecord(z.enum(clickFilterNames), z.array(z.string()))
    .optional()
    .describe('Those that were given, as they were understood.'),
  complete_from: completeFrom,
  previous: previous.optional().describe('Only with `compare=true`.'),
  total_clicks: clicks,
  bot_clicks: clicks,
  qr_clicks: clicks.describe('Those of `total_clicks` that came from a QR code made with `track=true`.'),
  unique_visitors: visitors,
  breakdown_total: clicks.describe(
    'What each breakdown sums to. It is `total_clicks`, except that days stored in format 1 count as whole UTC days.',
  ),
  by_day: z.array(z.object({ date, clicks })),
  by_hour: z
    .array(z.object({ hour: z.iso.datetime().describe("The start of one of `tz`'s hours, in UTC."), clicks }))
    .optional(),
  ...breakdownLists,
  top_variants: z
    .array(z.object({ variant: z.string(), clicks, conversions: conversionCount }))
    .meta({ description: breakdownLists.top_variants.description }),
  ...conversionFigures,
};

export const Stats = z
  .object({
    code: z.string(),
    ...report,
    split_test: SplitTest.optional().describe('Only for a split that tracks conversions, and without filters.'),
  })
  .meta({ id: 'Stats' });

const topLink = z.object({
  id: z.string(),
  short_url: z.string(),
  title: z.string().nullable().describe("Also null for a link that is gone, or is now another owner's."),
  external_id: z.string().nullable().describe('Such as its recipient. It is hidden whenever the title is.'),
  state: z
    .enum(topLinkStates)
    .describe("`handed_over` is now another owner's, and `removed` was removed after it ended. Neither can be opened."),
  clicks,
  conversions: conversionCount,
  max_uncounted_clicks: clicks.describe(
    'The most that `clicks` can be too low by, after days with over 500 clicked links.',
  ),
});

export const Overview = z
  .object({
    owner: z.string().describe('`*` for everyone.'),
    tag: z.string().nullable(),
    ...report,
    unique_visitors: visitors
      .nullable()
      .describe("Null with `tag` or with days of format 1, because links' visitors cannot be added up."),
    top_links: z.array(topLink).describe(`Up to ${limits.topLinks}, the most clicked first.`),
    other_link_clicks: clicks.describe(
      'The rest of `total_clicks`, which went to less clicked links and to erased ones.',
    ),
    links: z
      .array(topLink.extend({ code: z.string(), clicks_imported: clicks }))
      .optional()
      .describe('Only with `page_size`: every link that this page covers, the most clicked first.'),
    next_cursor: nextCursor.optional(),
  })
  .meta({ id: 'Overview' });
