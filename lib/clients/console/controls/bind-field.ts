import { useState } from 'preact/hooks';

export interface Bound<Value> {
  readonly value: Value;
  readonly onValue: (value: Value) => void;
}

export type Change<Values> = (changes: Partial<Values>) => void;

/** Gives the props that tie a field to one member of a form's values. */
export type Bind<Values> = <Name extends keyof Values & string>(name: Name) => Bound<Values[Name]> & { path: string };

/** @param parent The path of the values in the API's request, such as `rules.0`, unless they are the request itself. */
export function bindFields<Values>(values: Values, onChange: Change<Values>, parent?: string): Bind<Values> {
  return (name) => ({
    path: parent ? `${parent}.${name}` : name,
    value: values[name],
    onValue: (value) => onChange({ [name]: value } as Record<string, unknown> as Partial<Values>),
  });
}

/** For one row of a list, such as a rule. */
export function bindRow<Row>({ value: rows, onValue }: Bound<Row[]>, index: number, parent: string): Bind<Row> {
  const row = rows[index] as Row;
  return bindFields(row, (changes) => onValue(rows.with(index, { ...row, ...changes })), `${parent}.${index}`);
}

export function useFields<Values>(initial: Values) {
  const [values, setValues] = useState(initial);
  const change: Change<Values> = (changes) => setValues((now) => ({ ...now, ...changes }));
  return [values, bindFields(values, change), change] as const;
}

/**
 * For a value that is typed in another form than the API's. What was typed stays until the value is changed from outside.
 * Text that is changed back gives the very value that it came from, such as a time with its seconds.
 */
export function useTypedAs<Value, Typed>(
  { value, onValue }: Bound<Value>,
  show: (value: Value) => Typed,
  read: (typed: Typed) => Value,
): Bound<Typed> {
  const [last, setLast] = useState<{ origin: Value; typed: Typed; value: Value }>();
  const { origin, typed } = last && last.value === value ? last : { origin: value, typed: show(value) };
  return {
    value: typed,
    onValue(next) {
      const meant = next === show(origin) ? origin : read(next);
      setLast({ origin, typed: next, value: meant });
      onValue(meant);
    },
  };
}
