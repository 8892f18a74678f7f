import { useLayoutEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import { DAY_MS, HOUR_MS } from '../../../../lambdas/contract/time.js';
import type { Bar } from './series.js';

const HEIGHT = 240;
const LABEL_GAP = 10;

/** Its labels are about as wide as any. */
const LONG_TIME = new Date(2030, 10, 28, 22);

/** uPlot takes steps of 30 days for calendar months. */
const MONTH_MS = 30 * DAY_MS;
const TIME_STEPS = [
  ...[1, 2, 3, 6, 12].map((hours) => hours * HOUR_MS),
  ...[1, 2, 3, 5, 7, 14].map((days) => days * DAY_MS),
  ...[1, 2, 3, 4, 6].map((months) => months * MONTH_MS),
];

/** Clicks are whole numbers, so the axis has no fractional steps. */
const WHOLE_STEPS = Array.from({ length: 15 }, (_, power) => [1, 2, 5].map((step) => step * 10 ** power)).flat();

const compact = new Intl.NumberFormat(undefined, { notation: 'compact', maximumSignificantDigits: 3 });
const hour = new Intl.DateTimeFormat(undefined, { hour: 'numeric' });
const day = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric' });
const month = new Intl.DateTimeFormat(undefined, { month: 'short' });
const year = new Intl.DateTimeFormat(undefined, { year: 'numeric' });

const chooseFormats = (step: number) =>
  step < DAY_MS ? ([hour, day] as const) : ([step < MONTH_MS ? day : month, year] as const);

/** uPlot's own labels are always in English. A second line stands under the first label, and wherever it changes. */
function nameTimes(times: number[], step: number): string[] {
  const [label, context] = chooseFormats(step);
  return times.map((time, index) => {
    const isNew = index === 0 || context.format(time) !== context.format(times[index - 1]);
    return label.format(time) + (isNew ? `\n${context.format(time)}` : '');
  });
}

interface Props {
  readonly unit: 'hour' | 'day';
  readonly bars: Bar[];
  /** Called with the position of the bar under the pointer, or -1. */
  readonly onPoint: (position: number) => void;
}

function createChart(host: HTMLElement, { unit, onPoint }: Props): uPlot {
  const barMs = unit === 'hour' ? HOUR_MS : DAY_MS;
  const style = getComputedStyle(host);
  const colour = (name: string) => () => style.getPropertyValue(name);
  const axis = { stroke: colour('color'), font: `12px ${style.fontFamily}`, ticks: { show: false } };
  // A date's width depends on the viewer's language.
  const ruler = document.createElement('canvas').getContext('2d');
  if (ruler) ruler.font = axis.font;
  const measure = (format: Intl.DateTimeFormat) =>
    (ruler?.measureText(format.format(LONG_TIME)).width ?? 0) + LABEL_GAP;
  const listSteps = (pixelsPerMs: number) =>
    TIME_STEPS.filter((step) => step >= barMs && measure(chooseFormats(step)[0]) <= step * pixelsPerMs)
      // Hours have their day under them.
      .filter((step) => step >= DAY_MS || measure(day) <= DAY_MS * pixelsPerMs);
  const options: uPlot.Options = {
    width: host.clientWidth,
    height: HEIGHT,
    ms: 1,
    padding: [10, Math.ceil((measure(day) - LABEL_GAP) / 2), 0, 0],
    legend: { show: false },
    cursor: { y: false, points: { show: false }, drag: { x: false, y: false } },
    scales: {
      x: { range: (_chart, first, last) => [first - barMs / 2, last + barMs / 2] },
      y: { range: (_chart, _min, max) => [0, Math.max(4, max * 1.08)] },
    },
    axes: [
      {
        ...axis,
        size: 46,
        space: 1,
        lineGap: 1.3,
        grid: { show: false },
        incrs: (_chart, _axis, min, max, width) => listSteps(width / (max - min)),
        values: (_chart, times, _axis, _space, step) => nameTimes(times, step),
      },
      {
        ...axis,
        size: 44,
        space: 40,
        grid: { stroke: colour('stroke'), width: 1 },
        incrs: WHOLE_STEPS,
        values: (_chart, counts) => counts.map((count) => compact.format(count)),
      },
    ],
    series: [
      {},
      {
        fill: colour('fill'),
        width: 0,
        points: { show: false },
        paths: uPlot.paths.bars?.({ size: [0.72, 48, 1], radius: [0.15, 0] }),
      },
    ],
    hooks: { setCursor: [({ cursor }) => onPoint(cursor.idx ?? -1)] },
  };
  return new uPlot(options, [[], []], host);
}

/** A bar chart that follows the page's width and the colour scheme. */
export function BarCanvas(props: Props) {
  const { unit, bars } = props;
  const host = useRef<HTMLDivElement>(null);
  const drawn = useRef<uPlot>(null);
  useLayoutEffect(() => {
    const element = host.current;
    if (!element) return undefined;
    const chart = (drawn.current = createChart(element, props));
    const resizes = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height: HEIGHT }));
    resizes.observe(element);
    const scheme = matchMedia('(prefers-color-scheme: dark)');
    // uPlot's redraw() would add the time axis's margins again.
    scheme.onchange = () => chart.setData(chart.data);
    return () => {
      scheme.onchange = null;
      resizes.disconnect();
      chart.destroy();
    };
  }, [unit]);
  // It is drawn in place, so the pointer stays on its bar.
  useLayoutEffect(() => {
    drawn.current?.setData([bars.map(({ start }) => start.getTime()), bars.map(({ clicks }) => clicks)]);
  }, [bars]);
  return <div class="chart" ref={host} role="img" aria-label={`Bar chart of clicks by ${unit}`} />;
}
