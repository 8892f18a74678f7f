import * as z from 'zod';
import { breakdowns, type BreakdownLists } from '../../contract/breakdowns.js';
import { limits } from '../../contract/limits.js';
import { cursorQuery, nextCursor } from './fields.js';
import { LinkQuery } from './links.js';

const date = z.iso.date('must be a real date such as 2031-03-01');
const clicks = z.int();

export const StatsQuery = z.strictObject({
  from: date
    .optional()
    .describe(`The first day, in \`tz\`. By default the range is 30 days, and at most ${limits.statsDays}.`),
  to: date.optional().describe('The last day, in `tz`. By default today.'),
  tz: z.string().trim().max(64).optional().describe('An IANA time zone. By default UTC.'),
  interval: z
    .enum(['day', 'hour'])
    .optional()
    .describe(`\`hour\` adds \`by_hour\`, for up to ${limits.statsHourlyDays} days.`),
  format: z.enum(['json', 'csv']).optional(),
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

const visitors = z.int().describe('Exact up to 750, and then an estimate.');

const breakdownLists = Object.fromEntries(
  breakdowns.map(({ key, name, description }): [string, z.ZodType] => [
    key,
    z.array(z.object({ [name]: z.string(), clicks })).meta({ description }),
  ]),
) as { [Key in keyof BreakdownLists]: z.ZodType<BreakdownLists[Key]> };

const report = {
  from: date,
  to: date,
  tz: z.string(),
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
};

export const Stats = z.object({ code: z.string(), ...report }).meta({ id: 'Stats' });

const topLink = z.object({
  id: z.string(),
  short_url: z.string(),
  title: z.string().nullable().describe("Also null for a link that is gone, or is now another owner's."),
  external_id: z.string().nullable().describe('Such as its recipient. It is hidden whenever the title is.'),
  clicks,
});

export const Overview = z
  .object({
    owner: z.string().describe('`*` for everyone.'),
    tag: z.string().nullable(),
    ...report,
    unique_visitors: visitors.nullable().describe("Null with `tag`, because links' visitors cannot be added up."),
    top_links: z.array(topLink).describe(`Up to ${limits.topLinks}, the most clicked first.`),
    links: z
      .array(topLink.extend({ code: z.string(), clicks_imported: clicks }))
      .optional()
      .describe('Only with `page_size`: every link that this page covers, the most clicked first.'),
    next_cursor: nextCursor.optional(),
  })
  .meta({ id: 'Overview' });
