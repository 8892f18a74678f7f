import { pMapIterable } from 'p-map';
import type { Link } from '../../../../lambdas/api/types.js';
import type { StatsRange } from '../../sdk/api-client.js';
import { completeStats } from '../../sdk/older-service.js';
import { paginateLinks } from '../../sdk/paging.js';
import { withProgress } from '../terminal/progress.js';
import { quote } from '../terminal/text.js';
import type { Session } from '../session.js';
import type { Totals } from './report.js';

type TaggedLink = Pick<Link, 'id' | 'code' | 'short_url' | 'title' | 'clicks_imported'>;

interface Campaign {
  readonly totals: Totals;
  /** With their clicks in the range, the most clicked first. */
  readonly links: readonly (TaggedLink & { clicks: number })[];
}

/** The sum over all links with a tag. Unlike the API's report of a tag, it takes any number of links. */
export async function loadCampaign(
  session: Session,
  tag: string,
  owner: string | undefined,
  range: StatsRange,
): Promise<Campaign> {
  const client = await session.connect();
  const tagged: TaggedLink[] = [];
  for await (const page of paginateLinks(client, { tag, owner })) {
    for (const { id, code, short_url, title, clicks_imported } of page) {
      tagged.push({ id, code, short_url, title, clicks_imported });
    }
  }
  const [first, ...others] = tagged;
  if (first === undefined) throw new Error(`No link has the tag ${quote(tag)}.`);

  const { code, unique_visitors, ...start } = completeStats(await client.getStats(first.id, range));
  // The first link's dates are reused, so that all links get the same range even across midnight.
  const days = { ...range, from: start.from, to: start.to };
  const links = [{ ...first, clicks: start.total_clicks }];
  let totals: Totals = start;
  await withProgress(session, 'Adding up', others.length, async (advance) => {
    const load = async (link: TaggedLink) => ({ link, stats: completeStats(await client.getStats(link.id, days)) });
    for await (const { link, stats } of pMapIterable(others, load, { concurrency: 8 })) {
      totals = add(totals, stats);
      links.push({ ...link, clicks: stats.total_clicks });
      advance();
    }
  });
  return { totals, links: ranked(links) };
}

const add = (a: Totals, b: Totals): Totals => ({
  ...a,
  total_clicks: a.total_clicks + b.total_clicks,
  bot_clicks: a.bot_clicks + b.bot_clicks,
  qr_clicks: a.qr_clicks + b.qr_clicks,
  breakdown_total: a.breakdown_total + b.breakdown_total,
  by_day: merge('date', a.by_day, b.by_day),
  by_hour: a.by_hour && merge('hour', a.by_hour, b.by_hour ?? []),
  top_countries: ranked(merge('country', a.top_countries, b.top_countries)),
  top_referrers: ranked(merge('referrer', a.top_referrers, b.top_referrers)),
  top_browsers: ranked(merge('browser', a.top_browsers, b.top_browsers)),
  top_systems: ranked(merge('system', a.top_systems, b.top_systems)),
  top_devices: ranked(merge('device', a.top_devices, b.top_devices)),
  top_variants: ranked(merge('variant', a.top_variants, b.top_variants)),
});

function merge<Bucket extends { clicks: number }>(key: keyof Bucket, a: Bucket[], b: Bucket[]): Bucket[] {
  const merged = new Map<unknown, Bucket>();
  for (const entry of [...a, ...b]) {
    merged.set(entry[key], { ...entry, clicks: entry.clicks + (merged.get(entry[key])?.clicks ?? 0) });
  }
  return [...merged.values()];
}

const ranked = <Bucket extends { clicks: number }>(entries: Bucket[]): Bucket[] =>
  entries.toSorted((a, b) => b.clicks - a.clicks);
