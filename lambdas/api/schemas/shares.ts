import * as z from 'zod';
import { limits } from '../../contract/limits.js';
import { shareLimits } from '../../contract/shares.js';
import { cursorQuery, hasNoControl, instant, nextCursor, nonEmptyText, owner, text, timestamp } from './fields.js';
import { Overview, StatsQuery } from './stats.js';

export const NewShare = z.strictObject({
  link: nonEmptyText(limits.url).optional().describe("A link's id. Give either this or `tag`."),
  tag: nonEmptyText(limits.tag)
    .optional()
    .describe(`Whichever of the owner's links have this tag when the report is read, up to ${limits.statsTagLinks}.`),
  owner: owner.optional().describe("Admins only, with `tag`: whose links. By default the caller's."),
  name: text(limits.name)
    .refine(...hasNoControl)
    .nullish()
    .describe('Who or what it is for. Its readers do not see this.'),
  expires_at: instant('23:59:59.999')
    .nullish()
    .describe(
      'A future time, or a date, which means the end of that day in UTC. By default it lasts until it is ended.',
    ),
});

export const ShareQuery = z.strictObject({
  owner: nonEmptyText(limits.name).optional().describe("Admins only: another owner, or `*` for everyone's."),
  ...cursorQuery,
});

export const Share = z.object({
  id: z.string(),
  owner: z.string(),
  link: z.string().nullable().describe("The link's id."),
  tag: z.string().nullable(),
  name: z.string().nullable(),
  expires_at: timestamp.nullable(),
  created_at: timestamp,
  created_by: z.string().describe("The API key's id. Revoking that key ends the share."),
  created_by_name: z.string().nullable().describe("The person's address, or the key's name."),
});

export const CreatedShare = Share.extend({
  url: z.string().describe('Opens the report without an account. It holds the key, and is shown this once.'),
  key: z.string().describe('Reads `GET /v1/shared-report`, and nothing else. It is stored only as a hash.'),
});

export const ShareList = z.object({ shares: z.array(Share), next_cursor: nextCursor });

/** It takes no filter, because filters can narrow a report to one click. */
export const SharedReportQuery = StatsQuery.pick({
  from: true,
  to: true,
  tz: true,
  interval: true,
  compare: true,
  format: true,
});

const { previous, top_links, top_variants } = Overview.shape;

const withheld = z.null().describe('Always null in a shared report.');

/** All that a share shows. An answer is parsed with this, which drops every field that is not named here. */
export const SharedReport = Overview.pick({
  from: true,
  to: true,
  tz: true,
  complete_from: true,
  total_clicks: true,
  bot_clicks: true,
  qr_clicks: true,
  unique_visitors: true,
  breakdown_total: true,
  by_day: true,
  by_hour: true,
  top_countries: true,
  top_cities: true,
  top_referrers: true,
  top_browsers: true,
  top_systems: true,
  top_devices: true,
  conversions: true,
  converted_clicks: true,
  conversion_rate: true,
})
  .extend({
    code: z.string().optional().describe('Only for a link.'),
    link: top_links.element.pick({ short_url: true, title: true }).nullable(),
    tag: z.string().nullable(),
    expires_at: timestamp.nullable().describe("The share's."),
    previous: previous
      .unwrap()
      .pick({
        from: true,
        to: true,
        complete_from: true,
        total_clicks: true,
        bot_clicks: true,
        qr_clicks: true,
        unique_visitors: true,
        comparable_clicks: true,
        comparable_until: true,
        conversions: true,
      })
      .extend({ revenue: withheld })
      .optional()
      .describe('Only with `compare=true`.'),
    revenue: withheld,
    top_conversions: withheld,
    top_variants: top_variants.max(0).describe("Always empty, because a variant's name may tell its destination."),
    top_links: z
      .array(
        top_links.element
          .pick({
            id: true,
            short_url: true,
            title: true,
            state: true,
            clicks: true,
            conversions: true,
            max_uncounted_clicks: true,
          })
          .extend({ external_id: withheld }),
      )
      .optional()
      .describe(`Only for a tag: up to ${limits.topLinks}, the most clicked first.`),
  })
  .meta({
    id: 'SharedReport',
    description: `In each breakdown, a name with fewer than ${shareLimits.leastClicks} clicks counts as \`other\`.`,
  });
