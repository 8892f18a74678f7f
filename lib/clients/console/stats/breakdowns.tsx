import { capitalised } from '../format.js';
import { countries } from '../routing/vocabulary.js';
import type { Report } from './report.js';
import { Shares } from './shares.js';

/** The API's own buckets are lower-case words. Any other name, such as a host or iOS, keeps its spelling. */
const bucketName = (name: string) => (['direct', 'unknown', 'other'].includes(name) ? capitalised(name) : name);

const builtInVariants = new Map([
  ['default', 'Default'],
  ['before', 'Before the start'],
  ['expired', 'After expiry'],
]);

export function Breakdowns({ stats }: { stats: Report }) {
  if (stats.total_clicks === 0) return null;
  const variants = stats.top_variants.map(({ variant, clicks }) => ({
    name: builtInVariants.get(variant) ?? variant,
    clicks,
  }));
  const lists = {
    Referrers: stats.top_referrers.map(({ referrer, clicks }) => ({ name: referrer, clicks })),
    Countries: stats.top_countries.map(({ country, clicks }) => ({ name: countries.getName(country), clicks })),
    Devices: stats.top_devices.map(({ device, clicks }) => ({ name: capitalised(device), clicks })),
    Browsers: stats.top_browsers.map(({ browser, clicks }) => ({ name: browser, clicks })),
    Systems: stats.top_systems.map(({ system, clicks }) => ({ name: system, clicks })),
    ...(stats.top_variants.some(({ variant }) => variant !== 'default') && { Variants: variants }),
  };
  return (
    <div class="breakdowns">
      {Object.entries(lists).map(([title, rows]) => (
        <Shares key={title} title={title} rows={rows} total={stats.breakdown_total} folded={6}>
          {({ name }) => (
            <bdi class="clip" title={name}>
              {bucketName(name)}
            </bdi>
          )}
        </Shares>
      ))}
    </div>
  );
}
