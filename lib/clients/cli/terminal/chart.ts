import { formatCount } from './text.js';

export interface Point {
  readonly label: string;
  readonly value: number;
}

const EIGHTHS = ' ▁▂▃▄▅▆▇█';
const HEIGHT = 6;
const WIDTH = 64;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** A column chart. Where there are more points than fit, each column sums several, and a last line says how many. */
export function chart(points: readonly Point[], unit: string): string[] {
  const group = Math.ceil(points.length / WIDTH);
  const values = Array.from({ length: Math.ceil(points.length / group) }, (_, index) =>
    sum(points.slice(index * group, (index + 1) * group).map((point) => point.value)),
  );
  const peak = Math.max(1, ...values);
  const thickness = values.length * 2 <= WIDTH ? 2 : 1;
  const width = values.length * thickness;
  const margin = ' '.repeat(formatCount(peak).length);

  const rows = Array.from({ length: HEIGHT }, (_, row) => {
    // Rounded up, so that one click beside a million still shows.
    const fills = values.map((value) => Math.ceil((value / peak) * HEIGHT * 8) - (HEIGHT - 1 - row) * 8);
    const columns = fills.map((fill) => EIGHTHS.charAt(Math.min(8, Math.max(0, fill))).repeat(thickness));
    return `${row === 0 ? `${formatCount(peak)} ┤` : `${margin} │`}${columns.join('')}`.trimEnd();
  });
  const first = points[0]?.label ?? '';
  const last = points.length > 1 ? ` ${points.at(-1)?.label ?? ''}` : '';
  return [
    ...rows,
    `${'0'.padStart(margin.length)} └${'─'.repeat(width)}`,
    `${margin}  ${first}${last.padStart(width - first.length)}`.trimEnd(),
    ...(group > 1 ? [`${margin}  Each column is ${group} ${unit}s.`] : []),
  ];
}
