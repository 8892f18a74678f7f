import { useState } from 'preact/hooks';
import {
  breakdowns,
  joinCity,
  listCounts,
  listShownBreakdowns,
  OTHER,
  type Count,
} from '../../../../lambdas/contract/breakdowns.js';
import type { ClickFilterName } from '../../../../lambdas/contract/click-filters.js';
import type { Figures } from '../../../../lambdas/contract/stats-report.js';
import { lazy } from '../loading/lazy.js';
import { createToggle, type Filters } from './filters.js';
import { describeName, QR_LABEL } from './names.js';
import { Ranking, type RankedRow } from './ranking.js';

const CountryMap = lazy(async () => (await import('./country-map.js')).CountryMap);

const FOLDED_ROWS = 6;

interface Props {
  readonly report: Figures;
  /** Those in use. Without them, no row can be pressed. */
  readonly filters?: Filters;
}

export function Breakdowns({ report, filters }: Props) {
  const [showsMap, setShowsMap] = useState(false);
  const telling = listShownBreakdowns(report).map(({ name }) => name);
  // A filter's own breakdown stays, so that its row can be pressed again.
  const shown = breakdowns.filter(({ name }) => telling.includes(name) || filters?.[name]);
  const toRows = (filter: ClickFilterName, counts: Count[]) => counts.map((count) => toRow(filter, count, filters));
  const map = {
    action: (
      <button type="button" class="quiet" aria-expanded={showsMap} onClick={() => setShowsMap(!showsMap)}>
        {showsMap ? 'Hide map' : 'Show map'}
      </button>
    ),
    children: showsMap && <CountryMap report={report} filters={filters} />,
  };
  return (
    <div class="wrap breakdowns">
      {shown.map((breakdown) => (
        <Ranking
          key={breakdown.name}
          title={breakdown.label}
          rows={toRows(breakdown.name, listCounts(report, breakdown))}
          total={report.breakdown_total}
          folded={FOLDED_ROWS}
          {...(breakdown.name === 'country' && map)}
        />
      ))}
      {(report.qr_clicks > 0 || filters?.qr) && (
        <Ranking title={QR_LABEL} rows={toRows('qr', countScans(report))} total={report.total_clicks} folded={2} />
      )}
    </div>
  );
}

const countScans = ({ qr_clicks, total_clicks }: Figures): Count[] =>
  [
    { name: 'true', clicks: qr_clicks },
    { name: 'false', clicks: total_clicks - qr_clicks },
  ].filter(({ clicks }) => clicks > 0);

function toRow(filter: ClickFilterName, { name, country, clicks }: Count, filters?: Filters): RankedRow {
  const text = describeName(filter, name);
  const wanted = { [filter]: name, ...(country && { country }) };
  return {
    key: joinCity(name, country),
    name: (
      <bdi class="clip" title={text}>
        {text}
      </bdi>
    ),
    note: country ? describeName('country', country) : undefined,
    clicks,
    toggle: filters && name !== OTHER ? createToggle(filters, filter, wanted) : undefined,
  };
}
