import uPlot from 'uplot';
import type { Bar } from './series.js';

const HEIGHT = 230;

const compact = new Intl.NumberFormat(undefined, { notation: 'compact', maximumSignificantDigits: 3 });

/** Clicks are whole numbers, so the axis has no fractional steps. */
const WHOLE_STEPS = Array.from({ length: 15 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

/** Draws a bar chart that follows the width of `host` and the colour scheme. Returns a function that removes it. */
export function plot(host: HTMLElement, bars: readonly Bar[], onPoint: (bar: Bar | undefined) => void): () => void {
  const style = getComputedStyle(host);
  const colour = (name: string) => () => style.getPropertyValue(name);
  const axis = { stroke: colour('--muted'), font: `12px ${style.fontFamily}`, ticks: { show: false } };
  const size = () => ({ width: host.clientWidth, height: HEIGHT });

  const chart = new uPlot(
    {
      ...size(),
      padding: [10, 20, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
      // The x values are positions, which leaves time zones to the labels.
      scales: {
        x: { time: false, range: [-0.5, bars.length - 0.5] },
        y: { range: (_chart, _min, max) => [0, Math.max(4, max * 1.08)] },
      },
      axes: [
        {
          ...axis,
          size: 30,
          space: 85,
          grid: { show: false },
          incrs: [1, 2, 3, 4, 6, 7, 12, 14, 24, 30, 60, 90, 180, 360],
          values: (_chart, positions) => positions.map((position) => bars[position]?.tick ?? ''),
        },
        {
          ...axis,
          size: 44,
          space: 40,
          grid: { stroke: colour('--line'), width: 1 },
          incrs: WHOLE_STEPS,
          values: (_chart, counts) => counts.map((count) => compact.format(count)),
        },
      ],
      series: [
        {},
        {
          fill: colour('--bar'),
          width: 0,
          points: { show: false },
          paths: uPlot.paths.bars?.({ size: [0.72, 48, 1], radius: [0.15, 0] }),
        },
      ],
      hooks: { setCursor: [({ cursor }) => onPoint(bars[cursor.idx ?? -1])] },
    },
    [bars.map((_, position) => position), bars.map(({ clicks }) => clicks)],
    host,
  );

  const resizes = new ResizeObserver(() => chart.setSize(size()));
  resizes.observe(host);
  const scheme = matchMedia('(prefers-color-scheme: dark)');
  scheme.onchange = () => chart.redraw();
  return () => {
    scheme.onchange = null;
    resizes.disconnect();
    chart.destroy();
  };
}
