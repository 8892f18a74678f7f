import { bindField } from '../controls/bind-field.js';
import { TextField } from '../controls/fields.js';
import { TimeField } from '../controls/time-field.js';
import type { ConditionDrafts } from './rule-draft.js';
import { describeUnknown, readList, suggestLists } from './typed-list.js';
import type { Vocabulary } from './vocabulary.js';

export interface ConditionProps<Value> {
  readonly label: string;
  readonly path: string;
  readonly value: Value;
  readonly onValue: (value: Value) => void;
}

/** Its hint says how the text was understood. What was not understood could not be sent, so the API cannot refuse it. */
export function ListField(props: ConditionProps<string> & { vocabulary: Vocabulary; example: string }) {
  const { vocabulary, example, ...field } = props;
  const { codes, unknown } = readList(field.value, vocabulary);
  const understood = codes.map((code) => `${vocabulary.getName(code)} (${code})`).join(', ');
  return (
    <TextField
      {...field}
      placeholder={example}
      suggestions={suggestLists(field.value, vocabulary)}
      hint={understood || 'Names or codes, with commas between.'}
      fault={unknown.map((typed) => describeUnknown(typed, vocabulary)).join(' ') || undefined}
    />
  );
}

/** @param path That of all the rule's conditions, among which the API has `from` and `until`. */
export function PeriodFields({ label, path, value, onValue }: ConditionProps<ConditionDrafts['period']>) {
  const bind = (name: 'from' | 'until') => bindField(value, (changes) => onValue({ ...value, ...changes }), name, path);
  return (
    <div class="fields" role="group" aria-label={label}>
      {/* Without either time, the condition would be left out in silence. */}
      <TimeField label="From" empty="no start" required={!value.until.text} {...bind('from')} />
      <TimeField label="Until" empty="no end" {...bind('until')} />
    </div>
  );
}
