import * as z from 'zod';
import { limits } from '../../contract/limits.js';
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
  tag: LinkQuery.shape.tag.describe(`Only the links that have this tag now, up to ${limits.statsTagLinks} of them.`),
});

const visitors = z.int().describe('Exact up to 750, and then an estimate.');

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
  top_countries: z.array(z.object({ country: z.string(), clicks })),
  top_referrers: z.array(z.object({ referrer: z.string(), clicks })),
  top_browsers: z.array(z.object({ browser: z.string(), clicks })),
  top_systems: z.array(z.object({ system: z.string(), clicks })),
  top_devices: z.array(z.object({ device: z.string(), clicks })),
  top_variants: z
    .array(z.object({ variant: z.string(), clicks }))
    .describe("By the name of a rule or of a split's variant, or `default`, `before` or `expired`."),
};

export const Stats = z.object({ code: z.string(), ...report }).meta({ id: 'Stats' });

export const Overview = z
  .object({
    owner: z.string().describe('`*` for everyone.'),
    tag: z.string().nullable(),
    ...report,
    unique_visitors: visitors.nullable().describe("Null with `tag`, because links' visitors cannot be added up."),
    top_links: z
      .array(
        z.object({
          id: z.string(),
          short_url: z.string(),
          title: z.string().nullable().describe("Also null for a link that is gone, or is now another owner's."),
          clicks,
        }),
      )
      .describe(`Up to ${limits.topLinks}, the most clicked first.`),
  })
  .meta({ id: 'Overview' });
