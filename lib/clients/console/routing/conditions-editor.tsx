import type { VNode } from 'preact';
import { Button } from '../controls/button.js';
import { ChoicesField } from '../controls/choices-field.js';
import { IssueNote } from '../controls/field.js';
import { Icon } from '../controls/icon.js';
import { useRefocus } from '../controls/use-refocus.js';
import { ListField, PeriodFields } from './condition-fields.js';
import { conditionLabels, deviceLabels, systemLabels } from './labels.js';
import { QueryFields } from './query-fields.js';
import { blankConditions, conditionNames, type ConditionDrafts, type ConditionName } from './rule-draft.js';
import { countries, languages } from './vocabulary.js';

type Given = Partial<ConditionDrafts>;

interface Props {
  /** Such as `rules.0.if`. */
  readonly path: string;
  readonly value: Given;
  readonly onValue: (conditions: Given) => void;
}

/** A rule's conditions, and a button for each that it does not have yet. */
export function ConditionsEditor({ path, value, onValue }: Props) {
  const [root, refocus] = useRefocus<HTMLDivElement>();
  const bind = <Name extends ConditionName>(name: Name) => ({
    label: conditionLabels[name],
    path: `${path}.${name}`,
    value: value[name] ?? blankConditions[name],
    onValue: (condition: ConditionDrafts[Name]) => onValue({ ...value, [name]: condition }),
  });
  const controls: Record<ConditionName, VNode> = {
    countries: <ListField vocabulary={countries} example="Germany, at, CH" {...bind('countries')} />,
    systems: <ChoicesField labels={systemLabels} {...bind('systems')} />,
    devices: <ChoicesField labels={deviceLabels} {...bind('devices')} />,
    languages: <ListField vocabulary={languages} example="German, pt-BR" {...bind('languages')} />,
    query: <QueryFields {...bind('query')} />,
    period: <PeriodFields {...bind('period')} path={path} />,
  };
  const add = (name: ConditionName) => {
    onValue({ ...value, [name]: blankConditions[name] });
    refocus(`[data-condition=${name}] input`);
  };
  const remove = (name: ConditionName) => {
    onValue({ ...value, [name]: undefined });
    refocus(`button[data-condition=${name}]`);
  };
  const given = conditionNames.filter((name) => value[name] !== undefined);
  const others = conditionNames.filter((name) => !given.includes(name));

  return (
    <div class="stack" ref={root}>
      {given.map((name) => (
        <div class="condition" data-condition={name} key={name}>
          {controls[name]}
          <Button icon="close" label="Remove" subject={`condition ${name}`} onClick={() => remove(name)} />
        </div>
      ))}
      <IssueNote path={path} />
      {others.length > 0 && (
        <div class="chips more-conditions">
          <span class="hint">{given.length > 0 ? 'And only for' : 'Only for'}</span>
          {others.map((name) => (
            <button
              type="button"
              aria-label={`Add condition ${name}`}
              data-condition={name}
              key={name}
              onClick={() => add(name)}
            >
              <Icon name="plus" />
              {conditionLabels[name]}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
