import { limits } from '../../../../lambdas/contract/limits.js';
import { Button } from '../controls/button.js';
import { TextField } from '../controls/fields.js';
import { useRefocus } from '../controls/use-refocus.js';
import type { ConditionProps } from './condition-fields.js';
import { blankConditions, type Parameter } from './rule-draft.js';

export function QueryFields({ label, value: parameters, onValue }: ConditionProps<Parameter[]>) {
  const [root, refocus] = useRefocus<HTMLFieldSetElement>();
  const replace = (changed: Parameter[]) => {
    onValue(changed);
    refocus('.parameter:last-of-type input');
  };
  return (
    <fieldset ref={root}>
      <legend>{label}</legend>
      {parameters.map((parameter, index) => {
        const bind = (part: keyof Parameter) => ({
          label: `Parameter ${index + 1} ${part}`,
          placeholder: part,
          value: parameter[part],
          onValue: (text: string) => onValue(parameters.with(index, { ...parameter, [part]: text })),
        });
        // The API takes parameters by name, so it would never see the first of two.
        const isRepeated = parameters.slice(0, index).some(({ name }) => name && name.trim() === parameter.name.trim());
        return (
          <div class="parameter">
            <TextField
              bare
              verbatim
              fault={isRepeated ? 'This parameter is named twice.' : undefined}
              {...bind('name')}
            />
            =<TextField bare verbatim {...bind('value')} />
            {parameters.length > 1 && (
              <Button
                icon="trash"
                label="Remove"
                subject={`parameter ${index + 1}`}
                onClick={() => replace(parameters.toSpliced(index, 1))}
              />
            )}
          </div>
        );
      })}
      {parameters.length < limits.ruleParameters && (
        <Button
          icon="plus"
          label="Add a parameter"
          class="quiet"
          onClick={() => replace([...parameters, ...blankConditions.query])}
        />
      )}
    </fieldset>
  );
}
