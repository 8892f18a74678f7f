import uPlot from 'uplot';
import type { Bar } from './series.js';
import { chooseTicks, type Tick } from './ticks.js';

const HEIGHT = 240;
const RIGHT_PADDING = 20;

const compact = new Intl.NumberFormat(undefined, { notation: 'compact', maximumSignificantDigits: 3 });

/** Clicks are whole numbers, so the axis has no fractional steps. */
const WHOLE_STEPS = Array.from({ length: 15 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

export interface Plot {
  /** Draws in place, so the pointer stays on its bar. */
  readonly show: (bars: readonly Bar[]) => void;
  readonly remove: () => void;
}

/** A bar chart that follows the width of `host` and the colour scheme. `onPoint` gets a bar's position, or -1. */
export function plot(host: HTMLElement, onPoint: (position: number) => void): Plot {
  let bars: readonly Bar[] = [];
  let ticks: Tick[] = [];
  const style = getComputedStyle(host);
  const colour = (name: string) => () => style.getPropertyValue(name);
  const axis = { stroke: colour('--muted'), font: `12px ${style.fontFamily}`, ticks: { show: false } };
  const size = () => ({ width: host.clientWidth, height: HEIGHT });

  const ruler = document.createElement('canvas').getContext('2d');
  if (ruler) ruler.font = axis.font;
  const measure = (text: string) => ruler?.measureText(text).width ?? 0;
  // The canvas is rounded to whole pixels, so a label stays a little short of its edge.
  function placeTicks({ bbox }: uPlot): number[] {
    ticks = chooseTicks(bars, { width: bbox.width / uPlot.pxRatio, overhang: RIGHT_PADDING - 2, measure });
    return ticks.map(({ position }) => position);
  }

  const chart = new uPlot(
    {
      ...size(),
      padding: [10, RIGHT_PADDING, 0, 0],
      legend: { show: false },
      cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
      // The x values are positions, which leaves time zones to the labels.
      scales: {
        x: { time: false, range: () => [-0.5, bars.length - 0.5] },
        y: { range: (_chart, _min, max) => [0, Math.max(4, max * 1.08)] },
      },
      axes: [
        {
          ...axis,
          size: 46,
          lineGap: 1.3,
          grid: { show: false },
          splits: placeTicks,
          values: () => ticks.map(({ lines }) => lines.join('\n')),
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
      hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? -1)] },
    },
    [[], []],
    host,
  );

  const resizes = new ResizeObserver(() => chart.setSize(size()));
  resizes.observe(host);
  const scheme = matchMedia('(prefers-color-scheme: dark)');
  scheme.onchange = () => chart.redraw();
  return {
    show(latest) {
      bars = latest;
      chart.setData([bars.map((_, position) => position), bars.map(({ clicks }) => clicks)]);
    },
    remove() {
      scheme.onchange = null;
      resizes.disconnect();
      chart.destroy();
    },
  };
}
