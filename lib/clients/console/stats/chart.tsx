import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { formatCount, pluralise } from '../format.js';
import { plot, type Plot } from './plot.js';
import type { Report } from './report.js';
import { toBars } from './series.js';

export function Chart({ stats }: { stats: Report }) {
  const host = useRef<HTMLDivElement>(null);
  const bars = useMemo(() => toBars(stats), [stats]);
  const [position, setPosition] = useState(-1);
  const drawn = useRef<Plot | null>(null);
  useLayoutEffect(() => {
    drawn.current = host.current && plot(host.current, setPosition);
    return drawn.current?.remove;
  }, []);
  useLayoutEffect(() => drawn.current?.show(bars), [bars]);

  const pointed = bars[position];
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
