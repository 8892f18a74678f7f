import { Checkbox } from './fields.js';
import { IssueNote, type Labelled } from './field.js';

interface Props<Choice extends string> extends Labelled<Choice[]> {
  readonly labels: Record<Choice, string>;
  readonly value: Choice[] | undefined;
}

export function ChoicesField<Choice extends string>({ label, path, labels, value = [], onValue }: Props<Choice>) {
  return (
    <fieldset>
      <legend>{label}</legend>
      <div class="wrap choices">
        {(Object.keys(labels) as Choice[]).map((choice) => (
          <Checkbox
            label={labels[choice]}
            checked={value.includes(choice)}
            onValue={(checked) => onValue(checked ? [...value, choice] : value.filter((each) => each !== choice))}
          />
        ))}
      </div>
      {path && <IssueNote path={path} />}
    </fieldset>
  );
}
