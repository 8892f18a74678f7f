import { useMemo, useState } from 'preact/hooks';
import { formatCount, pluralise } from '../format.js';
import { lazy } from '../loading/lazy.js';
import type { Report } from './report.js';
import { toBars } from './series.js';

// The chart's library would be a fifth of the first load.
const BarCanvas = lazy(async () => (await import('./bar-canvas.js')).BarCanvas);

export function Chart({ stats }: { stats: Report }) {
  const bars = useMemo(() => toBars(stats), [stats]);
  const [position, setPosition] = useState(-1);

  const pointed = bars[position];
  const unit = stats.by_hour ? 'hour' : 'day';
  const told = pointed ?? bars.reduce((best, bar) => (bar.clicks > best.clicks ? bar : best));
  return (
    <figure>
      <figcaption class="hint">
        {!pointed && `Busiest ${unit}: `}
        {told.label} · <span class="strong">{pluralise(told.clicks, 'click')}</span>
      </figcaption>
      <BarCanvas unit={unit} bars={bars} onPoint={setPosition} />
      <details>
        <summary>Show as a table</summary>
        <div class="scroller" tabIndex={0}>
          <table aria-label={`Clicks by ${unit}`}>
            <tbody>
              {bars.map(({ label, clicks }) => (
                <tr>
                  <th scope="row">{label}</th>
                  <td>{formatCount(clicks)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      </details>
    </figure>
  );
}
