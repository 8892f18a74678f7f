import { Checkbox } from './fields.js';

interface Props<Choice extends string> {
  readonly label: string;
  readonly labels: Record<Choice, string>;
  readonly value: Choice[];
  readonly onValue: (value: Choice[]) => void;
}

export function ChoicesField<Choice extends string>(props: Props<Choice>) {
  const { label, labels, value, onValue } = props;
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
    </fieldset>
  );
}
