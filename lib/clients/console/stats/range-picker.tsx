import { TextField } from '../controls/fields.js';
import { Form } from '../controls/form.js';
import { Segments } from '../controls/segments.js';
import { useDraft } from '../controls/use-draft.js';
import { pushQuery } from '../shell/route.js';
import { hasIntervalChoice, presets, type Days, type Range } from './range.js';

const periods = [...presets, [undefined, 'Custom']] as const;

const intervals = [
  ['hour', 'By hour'],
  ['day', 'By day'],
] as const;

export function RangePicker({ range }: { range: Range }) {
  const { from, to } = range;
  const choose = (days: number | undefined) =>
    pushQuery(days ? { days: String(days), from: undefined, to: undefined } : { days: undefined, from, to });
  return (
    <>
      <div class="period">
        <Segments label="Period" options={periods} value={range.days} onValue={choose} />
        {hasIntervalChoice(range) && (
          <Segments
            label="Interval"
            options={intervals}
            value={range.interval}
            onValue={(interval) => pushQuery({ interval })}
          />
        )}
      </div>
      {!range.days && <CustomRange range={range} />}
    </>
  );
}

/** The dates apply on submit, because a year passes through 0002, 0020 and 0203 as it is typed. */
function CustomRange({ range }: { range: Days }) {
  const [{ from, to }, change] = useDraft({ from: range.from, to: range.to });
  return (
    <Form class="inline-form" onSubmit={() => pushQuery({ from, to })}>
      <TextField label="From" type="date" required value={from} onValue={(date) => change({ from: date })} />
      <TextField label="To" type="date" required min={from} value={to} onValue={(date) => change({ to: date })} />
      <button type="submit">Show</button>
    </Form>
  );
}
