import { TextField } from '../controls/fields.js';
import { Segments } from '../controls/segments.js';
import { formatDays } from '../format.js';
import { pushQuery, setQuery } from '../shell/route.js';
import { presets, type Days } from './periods.js';
import { CUSTOM, hasIntervalChoice, type Range } from './range.js';

const periods = [...presets.map(({ id, label }) => [id, label] as const), [undefined, 'Custom']] as const;

const intervals = [
  ['hour', 'By hour'],
  ['day', 'By day'],
] as const;

export function RangePicker({ range }: { range: Range }) {
  const { from, to } = range;
  const choose = (days: string | undefined) =>
    pushQuery(days ? { days, from: undefined, to: undefined } : { days: undefined, from, to });
  const chooseInterval = (interval: string) => pushQuery({ interval });
  return (
    <>
      <div class="wrap spread gap-m">
        <Segments label="Period" options={periods} value={range.preset} onValue={choose} />
        {hasIntervalChoice(range) && (
          <Segments label="Interval" options={intervals} value={range.interval} onValue={chooseInterval} />
        )}
      </div>
      {range.preset ? <p class="hint period">{formatDays(from, to)}</p> : <CustomRange range={range} />}
    </>
  );
}

/** The dates go straight into the address, so the figures below are never those of another period. */
function CustomRange({ range: { from, to } }: { range: Days }) {
  const change = (dates: Days) => setQuery({ ...dates, days: dates.from || dates.to ? undefined : CUSTOM });
  const field = { type: 'date', max: '9999-12-31' } as const;
  return (
    <div class="wrap gap-l inline-form">
      <TextField {...field} label="From" value={from} onValue={(date) => change({ from: date, to })} />
      <TextField {...field} label="To" value={to} onValue={(date) => change({ from, to: date })} />
    </div>
  );
}
