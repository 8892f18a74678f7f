import { TextField } from '../controls/fields.js';
import { TimeField } from '../controls/time-field.js';
import type { ConditionDrafts } from './rule-draft.js';
import { describeUnknown, readList, suggestLists } from './typed-list.js';
import type { Vocabulary } from './vocabulary.js';

export interface ConditionProps<Value> {
  readonly label: string;
  readonly value: Value;
  readonly onValue: (value: Value) => void;
}

/** Its hint says how the text was understood. */
export function ListField(props: ConditionProps<string> & { vocabulary: Vocabulary; example: string }) {
  const { vocabulary, example, ...field } = props;
  const { codes, unknown } = readList(field.value, vocabulary);
  const understood = codes.map((code) => `${vocabulary.getName(code)} (${code})`).join(', ');
  const hint = (
    <>
      {understood} <span class="unknown">{unknown.map((typed) => describeUnknown(typed, vocabulary)).join(' ')}</span>
    </>
  );
  return (
    <TextField
      {...field}
      placeholder={example}
      suggestions={suggestLists(field.value, vocabulary)}
      hint={field.value.trim() ? hint : 'Names or codes, with commas between.'}
    />
  );
}

export function PeriodFields({ label, value, onValue }: ConditionProps<ConditionDrafts['period']>) {
  return (
    <div class="fields" role="group" aria-label={label}>
      <TimeField label="From" empty="no start" value={value.from} onValue={(from) => onValue({ ...value, from })} />
      <TimeField label="Until" empty="no end" value={value.until} onValue={(until) => onValue({ ...value, until })} />
    </div>
  );
}
