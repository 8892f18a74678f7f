import { useMemo, useState } from 'preact/hooks';
import type { Figures } from '../../../../lambdas/contract/stats-report.js';
import { formatCount, pluralise } from '../format.js';
import { lazy } from '../loading/lazy.js';
import { toBars } from './series.js';

// The totals need not wait for the chart's library.
const BarCanvas = lazy(async () => (await import('./bar-canvas.js')).BarCanvas);

const NO_RECORD = 'Not on record';

export function Chart({ report }: { report: Figures }) {
  const bars = useMemo(() => toBars(report), [report]);
  const [position, setPosition] = useState(-1);

  const pointed = bars[position];
  const unit = report.by_hour ? 'hour' : 'day';
  const told = pointed ?? bars.reduce((best, bar) => (bar.clicks > best.clicks ? bar : best));
  return (
    <figure>
      <figcaption class="hint">
        {!pointed && `Busiest ${unit}: `}
        {told.label} · <span class="strong">{told.isUnknown ? NO_RECORD : pluralise(told.clicks, 'click')}</span>
      </figcaption>
      <BarCanvas unit={unit} bars={bars} onPoint={setPosition} />
      <details>
        <summary>Show as a table</summary>
        <div class="scroller" tabIndex={0}>
          <table aria-label={`Clicks by ${unit}`}>
            <tbody>
              {bars.map(({ label, clicks, isUnknown }) => (
                <tr>
                  <th scope="row">{label}</th>
                  <td>{isUnknown ? NO_RECORD : formatCount(clicks)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </details>
    </figure>
  );
}
