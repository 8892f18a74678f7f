import { useLayoutEffect, useRef } from 'preact/hooks';
import { useTypedAs, type Bound } from './bind-field.js';
import { Field, type Labelled } from './field.js';

/** There is no `maxLength`, which would silently truncate pasted text. The API's error names the limit. */
export interface TextProps extends Labelled<string> {
  readonly value: string | null | undefined;
  readonly type?: 'text' | 'password' | 'search' | 'number' | 'date' | 'datetime-local';
  /** An address or a name that a phone must not capitalise or correct. */
  readonly verbatim?: boolean;
  /** A phone's keyboard for URLs, which has no space bar. */
  readonly inputMode?: 'url';
  readonly placeholder?: string;
  readonly autocomplete?: string;
  readonly required?: boolean;
  readonly autofocus?: boolean;
  readonly min?: string;
  readonly max?: string;
  readonly step?: 'any';
  readonly form?: string;
  readonly suggestions?: readonly string[];
  readonly onFocus?: () => void;
}

export function TextField(props: TextProps) {
  const { label, bare, hint, path, fault, onValue, verbatim, suggestions, type = 'text', ...rest } = props;
  const input = useRef<HTMLInputElement>(null);
  // Browsers apply `autofocus` only once for each page, and when a dialog opens.
  useLayoutEffect(() => {
    if (rest.autofocus) input.current?.focus();
  }, []);
  useLayoutEffect(() => input.current?.setCustomValidity(fault ?? ''), [fault]);
  return (
    <Field label={label} bare={bare} hint={hint} path={path} fault={fault}>
      {(tie) => (
        <>
          <input
            ref={input}
            list={suggestions && `${tie.id}-list`}
            // Preact types each kind of input apart, by the ARIA roles that it may take.
            {...({ type } as { type: 'text' })}
            autocomplete="off"
            {...(verbatim && { autocapitalize: 'off' as const, spellcheck: false })}
            {...rest}
            value={rest.value ?? ''}
            {...tie}
            onInput={(event) => onValue(event.currentTarget.value)}
          />
          {suggestions && (
            <datalist id={`${tie.id}-list`}>
              {suggestions.map((text) => (
                <option key={text} value={text} />
              ))}
            </datalist>
          )}
        </>
      )}
    </Field>
  );
}

export function NumberField(props: Omit<TextProps, keyof Bound<never>> & Bound<number | null>) {
  const typed = useTypedAs(
    props,
    (number) => String(number ?? ''),
    (text) => (text ? Number(text) : null),
  );
  return <TextField {...props} {...typed} type="number" />;
}

interface SelectProps<Value> extends Labelled<Value> {
  readonly value: Value;
  readonly options: readonly (readonly [value: Value, text: string])[];
  readonly disabled?: boolean;
  readonly required?: boolean;
  readonly form?: string;
}

export function Select<Value extends string | number>(props: SelectProps<Value>) {
  const { label, bare, hint, path, fault, options, onValue, ...rest } = props;
  const choose = (index: number) => onValue(options[index]?.[0] ?? rest.value);
  return (
    <Field {...{ label, bare, hint, path, fault }}>
      {(tie) => (
        <select {...rest} {...tie} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
          {options.map(([option, text]) => (
            <option value={option}>{text}</option>
          ))}
        </select>
      )}
    </Field>
  );
}

export function Checkbox({ label, onValue, ...box }: Labelled<boolean> & { checked: boolean; required?: boolean }) {
  return (
    <label class="strip small check">
      <input type="checkbox" {...box} onChange={(event) => onValue(event.currentTarget.checked)} />
      {label}
    </label>
  );
}
