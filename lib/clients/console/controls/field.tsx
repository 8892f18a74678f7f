import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';

export interface Labelled<Value> {
  readonly label: string;
  /** The label is only for screen readers. */
  readonly bare?: boolean;
  readonly hint?: ComponentChildren;
  readonly onValue: (value: Value) => void;
}

interface Tie {
  readonly id: string;
  readonly 'aria-describedby': string | undefined;
}

/** A label and a hint around a control. */
export function Field(props: Omit<Labelled<never>, 'onValue'> & { children: (tie: Tie) => ComponentChildren }) {
  const { label, bare, hint, children } = props;
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div class="field">
      <label for={id} class={bare ? 'unseen' : undefined}>
        {label}
      </label>
      {children({ id, 'aria-describedby': hintId })}
      {hint && (
        <div class="hint" id={hintId}>
          {hint}
        </div>
      )}
    </div>
  );
}
