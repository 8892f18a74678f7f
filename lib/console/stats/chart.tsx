import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Stats } from '../../../lambdas/api/types.js';
import { formatCount, pluralise } from '../format.js';
import { plot } from './plot.js';
import { toBars, type Bar } from './series.js';

export function Chart({ stats }: { stats: Stats }) {
  const host = useRef<HTMLDivElement>(null);
  const bars = useMemo(() => toBars(stats), [stats]);
  const [pointed, setPointed] = useState<Bar>();
  useLayoutEffect(() => (host.current ? plot(host.current, bars, setPointed) : undefined), [bars]);

  const unit = stats.by_hour ? 'hour' : 'day';
  const told = pointed ?? bars.reduce((best, bar) => (bar.clicks > best.clicks ? bar : best));
  return (
    <figure>
      <figcaption class="hint">
        {!pointed && `Busiest ${unit}: `}
        {told.label} · <span class="strong">{pluralise(told.clicks, 'click')}</span>
      </figcaption>
      <div class="chart" ref={host} role="img" aria-label={`Bar chart of clicks by ${unit}`} />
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
