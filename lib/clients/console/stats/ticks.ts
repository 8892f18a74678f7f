// uPlot's own time axis spaces labels by a fixed width, and puts them at a bar's edge. These are measured and centred.
import { DAY_MS } from '../../../../lambdas/contract/time.js';
import { formatAsUtc, type Bar } from './series.js';

export interface Tick {
  readonly position: number;
  readonly lines: readonly string[];
}

/** In pixels. */
interface Room {
  readonly width: number;
  /** How far a label may reach past the last bar. */
  readonly overhang: number;
  readonly measure: (text: string) => number;
}

interface Step {
  readonly isDue: (start: Date) => boolean;
  readonly label: Intl.DateTimeFormat;
  /** A second line, under the first label and wherever it changes. */
  readonly context: Intl.DateTimeFormat;
}

const GAP = 14;

const hour = formatAsUtc({ hour: 'numeric' });
const day = formatAsUtc({ month: 'short', day: 'numeric' });
const month = formatAsUtc({ month: 'short' });
const year = formatAsUtc({ year: 'numeric' });

/** From the finest to the coarsest. */
function listSteps(first: Bar): Step[] {
  const hours = [1, 2, 3, 6, 12].map((count) => ({
    isDue: (start: Date) => start.getUTCHours() % count === 0,
    label: hour,
    context: day,
  }));
  const days = [1, 2, 3, 7, 14].map((count) => ({
    isDue: (start: Date) => (start.getTime() - first.start.getTime()) % (count * DAY_MS) === 0,
    label: day,
    context: year,
  }));
  const months = [1, 2, 3, 6].map((count) => ({
    isDue: (start: Date) => start.getUTCDate() === 1 && start.getUTCHours() === 0 && start.getUTCMonth() % count === 0,
    label: month,
    context: year,
  }));
  return [...(first.unit === 'hour' ? hours : []), ...days, ...months];
}

function listTicks(bars: readonly Bar[], { isDue, label, context }: Step): Tick[] {
  const due = bars.flatMap(({ start }, position) => (isDue(start) ? { start, position } : []));
  return due.flatMap(({ start, position }, index) => {
    const before = due[index - 1]?.start;
    // An hour comes twice when the clocks go back.
    if (before?.getTime() === start.getTime()) return [];
    const isNew = !before || context.format(before) !== context.format(start);
    return { position, lines: [label.format(start), ...(isNew ? [context.format(start)] : [])] };
  });
}

/** The most labels that fit without touching. */
export function chooseTicks(bars: readonly Bar[], { width, overhang, measure }: Room): Tick[] {
  const place = (tick: Tick) => {
    const centre = ((tick.position + 0.5) * width) / bars.length;
    const half = Math.max(...tick.lines.map(measure)) / 2;
    return { tick, left: centre - half, right: centre + half };
  };
  for (const step of bars[0] ? listSteps(bars[0]) : []) {
    if (bars.filter(({ start }) => step.isDue(start)).length * GAP > width) continue;
    const placed = listTicks(bars, step).map(place);
    const fits = placed.every(({ left }, index) => left >= (placed[index - 1]?.right ?? -Infinity) + GAP);
    if (fits) return placed.filter(({ right }) => right <= width + overhang).map(({ tick }) => tick);
  }
  return [];
}
