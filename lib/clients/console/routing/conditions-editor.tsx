import type { VNode } from 'preact';
import type { Conditions } from '../../../../lambdas/contract/rules.js';
import { bindFields, type Bound } from '../controls/bind-field.js';
import { Button } from '../controls/button.js';
import { ChoicesField } from '../controls/choices-field.js';
import { IssueNote } from '../controls/field.js';
import { Icon } from '../controls/icon.js';
import { TimeField } from '../controls/time-field.js';
import { useRefocus } from '../controls/use-refocus.js';
import { capitalised } from '../format.js';
import { ListField, QueryFields } from './condition-fields.js';
import { deviceLabels, systemLabels } from './labels.js';
import { countries, languages } from '../../../../lambdas/contract/vocabulary.js';

type ConditionName = Exclude<keyof Conditions, 'from' | 'until'> | 'period';

/** What adding each condition adds to a rule. */
const blanks: Record<ConditionName, Conditions> = {
  countries: { countries: [] },
  systems: { systems: [] },
  devices: { devices: [] },
  languages: { languages: [] },
  query: { query: { '': '' } },
  period: { from: '', until: '' },
};

const names = Object.keys(blanks) as ConditionName[];

/** A rule's conditions, and a button for each that it does not have yet. */
export function ConditionsEditor({ path, value, onValue }: Bound<Conditions> & { path: string }) {
  const [root, refocus] = useRefocus<HTMLDivElement>();
  const bind = bindFields(value, (changes) => onValue({ ...value, ...changes }), path);
  const controls: Record<ConditionName, VNode> = {
    countries: (
      <ListField label="Countries" vocabulary={countries} placeholder="Germany, at, CH" {...bind('countries')} />
    ),
    systems: <ChoicesField label="Systems" labels={systemLabels} {...bind('systems')} />,
    devices: <ChoicesField label="Devices" labels={deviceLabels} {...bind('devices')} />,
    languages: (
      <ListField label="Languages" vocabulary={languages} placeholder="German, pt-BR" {...bind('languages')} />
    ),
    query: <QueryFields {...bind('query')} />,
    period: (
      <div class="fields" role="group" aria-label="Period">
        {/* Without either time, the condition would be left out in silence. */}
        <TimeField label="From" empty="no start" required={!value.until} {...bind('from')} />
        <TimeField label="Until" empty="no end" {...bind('until')} />
      </div>
    ),
  };
  const add = (name: ConditionName) => {
    onValue({ ...value, ...blanks[name] });
    refocus(`[data-condition=${name}] input`);
  };
  const remove = (name: ConditionName) => {
    onValue(Object.fromEntries(Object.entries(value).filter(([member]) => !(member in blanks[name]))));
    refocus(`button[data-condition=${name}]`);
  };
  const given = names.filter((name) => Object.keys(value).some((member) => member in blanks[name]));
  const others = names.filter((name) => !given.includes(name));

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
        <div class="line more-conditions">
          <span class="hint whole-line">{given.length > 0 ? 'And only for' : 'Only for'}</span>
          {others.map((name) => (
            <button
              type="button"
              aria-label={`Add condition ${name}`}
              data-condition={name}
              key={name}
              onClick={() => add(name)}
            >
              <Icon name="plus" />
              {capitalised(name)}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
