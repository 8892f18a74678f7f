import { listShownBreakdowns, type Breakdown } from '../../../../lambdas/contract/breakdowns.js';
import type { Figures } from '../../../../lambdas/contract/stats-report.js';
import { capitalised } from '../format.js';
import { countries } from '../../../../lambdas/contract/vocabulary.js';
import { Shares } from './shares.js';

/** The API's own buckets are lower-case words. Any other name, such as a host or iOS, keeps its spelling. */
const bucketName = (name: string) => (['direct', 'unknown', 'other'].includes(name) ? capitalised(name) : name);

const builtInVariants = new Map([
  ['default', 'Default'],
  ['before', 'Before the start'],
  ['expired', 'After expiry'],
]);

/** For the breakdowns whose names are codes. */
const wordings: Partial<Record<Breakdown['name'], (name: string) => string>> = {
  country: (code) => countries.getName(code),
  device: capitalised,
  variant: (name) => builtInVariants.get(name) ?? name,
};

export function Breakdowns({ stats }: { stats: Figures }) {
  if (stats.total_clicks === 0) return null;
  const lists = listShownBreakdowns(stats).map(({ name: breakdown, label, counts }) => ({
    label,
    rows: counts.map(({ name, clicks }) => ({ name: wordings[breakdown]?.(name) ?? name, clicks })),
  }));
  return (
    <div class="wrap breakdowns">
      {lists.map(({ label, rows }) => (
        <Shares key={label} title={label} rows={rows} total={stats.breakdown_total} folded={6}>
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
