export interface StatsRange {
  /** The first day, such as 2031-03-01. By default the range is 30 days. */
  from?: string;
  to?: string;
  /** An IANA time zone. By default UTC. */
  tz?: string;
  /** `hour` adds `by_hour`. */
  interval?: 'day' | 'hour';
}

export interface Stats {
  code: string;
  from: string;
  to: string;
  tz: string;
  total_clicks: number;
  bot_clicks: number;
  qr_clicks: number;
  unique_visitors: number;
  breakdown_total: number;
  by_day: { date: string; clicks: number }[];
  by_hour?: { hour: string; clicks: number }[];
  top_countries: { country: string; clicks: number }[];
  top_referrers: { referrer: string; clicks: number }[];
  top_browsers: { browser: string; clicks: number }[];
  top_systems: { system: string; clicks: number }[];
  top_devices: { device: string; clicks: number }[];
  top_variants: { variant: string; clicks: number }[];
}
