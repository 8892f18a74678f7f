import * as z from 'zod';
import { limits } from '../../contract/limits.js';
import { linkStatuses } from '../../contract/links.js';
import { nextCursor, nonEmptyText, text, timestamp } from './fields.js';

export const NewReport = z.strictObject({
  link: nonEmptyText(limits.url).describe('A code or a short URL.'),
  reason: nonEmptyText(limits.reason),
});

export const ReportReceipt = z.object({ code: z.string(), message: z.string() });

export const ReportPage = z.object({
  reports: z.array(
    z.object({
      code: z.string(),
      short_url: z.string(),
      url: z.string(),
      owner: z.string(),
      status: z.enum(linkStatuses),
      count: z.int().describe(`At most ${limits.reportsPerLink} are kept.`),
      reasons: z.array(z.object({ at: timestamp, reason: z.string() })).describe('Newest first.'),
    }),
  ),
  next_cursor: nextCursor,
});

export const Ruling = z.strictObject({
  state: z.enum(['blocked', 'flagged', 'clear']),
  reason: nonEmptyText(limits.reason),
});

export const NewBlockedDomain = z.strictObject({ reason: text(limits.name).nullish() }).optional();

export const BlockedDomain = z.object({
  domain: z.string(),
  reason: z.string().nullable(),
  added_at: timestamp,
  added_by: z.string(),
});

export const Blocklist = z.object({ domains: z.array(BlockedDomain) });
