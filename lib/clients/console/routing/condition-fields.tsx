import { limits } from '../../../../lambdas/contract/limits.js';
import { bindRow, useTypedAs, type Bound } from '../controls/bind-field.js';
import { Button } from '../controls/button.js';
import { TextField } from '../controls/fields.js';
import { useRefocus } from '../controls/use-refocus.js';
import { describeUnknown, readList, suggestLists } from './typed-list.js';
import type { Vocabulary } from '../../../../lambdas/contract/vocabulary.js';

interface ListProps extends Bound<string[] | undefined> {
  readonly label: string;
  readonly placeholder: string;
  readonly vocabulary: Vocabulary;
}

/** Its hint says how the text was understood. What was not understood could not be sent, so the API cannot refuse it. */
export function ListField({ vocabulary, ...field }: ListProps) {
  const typed = useTypedAs(
    field,
    (codes = []) => codes.join(', '),
    (text) => readList(text, vocabulary).codes,
  );
  const { codes, unknown } = readList(typed.value, vocabulary);
  const understood = codes.map((code) => `${vocabulary.getName(code)} (${code})`).join(', ');
  return (
    <TextField
      {...field}
      {...typed}
      suggestions={suggestLists(typed.value, vocabulary)}
      hint={understood || 'Names or codes, with commas between.'}
      fault={unknown.map((text) => describeUnknown(text, vocabulary)).join(' ') || undefined}
    />
  );
}

export function QueryFields(query: Bound<Record<string, string> | undefined>) {
  const [root, refocus] = useRefocus<HTMLFieldSetElement>();
  const typed = useTypedAs(
    query,
    (given = {}) => Object.entries(given).map(([name, value]) => ({ name, value })),
    (pairs) => Object.fromEntries(pairs.map(({ name, value }) => [name.trim(), value.trim()])),
  );
  const parameters = typed.value;
  const replace = (changed: typeof parameters) => {
    typed.onValue(changed);
    refocus('.parameter:last-of-type input');
  };
  const add = () => replace([...parameters, { name: '', value: '' }]);

  function renderParameter(parameter: { name: string }, index: number) {
    const bind = bindRow(typed, index, 'query');
    const field = (part: 'name' | 'value') => ({
      ...bind(part),
      label: `Parameter ${index + 1} ${part}`,
      placeholder: part,
    });
    const remove = () => replace(parameters.toSpliced(index, 1));
    // The API takes parameters by name, so it would never see the first of two.
    const isRepeated = parameters.slice(0, index).some(({ name }) => name && name.trim() === parameter.name.trim());
    return (
      <div class="strip parameter">
        <TextField bare verbatim fault={isRepeated ? 'This parameter is named twice.' : undefined} {...field('name')} />
        =<TextField bare verbatim {...field('value')} />
        {parameters.length > 1 && (
          <Button icon="trash" label="Remove" subject={`parameter ${index + 1}`} onClick={remove} />
        )}
      </div>
    );
  }
  return (
    <fieldset ref={root}>
      <legend>Query</legend>
      {parameters.map(renderParameter)}
      {parameters.length < limits.ruleParameters && (
        <Button icon="plus" label="Add a parameter" class="quiet" onClick={add} />
      )}
    </fieldset>
  );
}
