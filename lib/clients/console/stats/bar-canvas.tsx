import { useLayoutEffect, useRef } from 'preact/hooks';
import { plot, type Plot } from './plot.js';
import type { Bar } from './series.js';

interface Props {
  readonly label: string;
  readonly bars: Bar[];
  /** Called with the position of the bar under the pointer, or -1. */
  readonly onPoint: (position: number) => void;
}

export function BarCanvas({ label, bars, onPoint }: Props) {
  const host = useRef<HTMLDivElement>(null);
  const drawn = useRef<Plot | null>(null);
  useLayoutEffect(() => {
    drawn.current = host.current && plot(host.current, onPoint);
    return drawn.current?.remove;
  }, []);
  useLayoutEffect(() => drawn.current?.show(bars), [bars]);
  return <div class="chart" ref={host} role="img" aria-label={label} />;
}
