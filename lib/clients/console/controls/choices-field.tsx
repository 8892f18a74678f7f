import { Checkbox } from './fields.js';
import { IssueNote } from './field.js';

interface Props<Choice extends string> {
  readonly label: string;
  readonly path?: string;
  readonly labels: Record<Choice, string>;
  readonly value: Choice[];
  readonly onValue: (value: Choice[]) => void;
}

export function ChoicesField<Choice extends string>(props: Props<Choice>) {
  const { label, path, labels, value, onValue } = props;
  return (
    <fieldset>
      <legend>{label}</legend>
      <div class="choices">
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
