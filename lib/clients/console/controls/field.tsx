import type { ComponentChildren } from 'preact';
import { useId } from 'preact/hooks';
import { useIssue } from './form.js';

export interface Labelled<Value> {
  readonly label: string;
  /** The label is only for screen readers. */
  readonly bare?: boolean;
  readonly hint?: ComponentChildren;
  /** The field in the API's request, such as `alias` or `rules.0.url`. The API's issues with it are shown beside it. */
  readonly path?: string;
  /** What the console itself finds wrong with the value. */
  readonly fault?: string;
  readonly onValue: (value: Value) => void;
}

interface Tie {
  readonly id: string;
  readonly 'aria-describedby': string | undefined;
  readonly 'aria-invalid': true | undefined;
  readonly 'data-path': string | undefined;
}

/** A label and a hint around a control. What is wrong with the value is shown above the hint. */
export function Field(props: Omit<Labelled<never>, 'onValue'> & { children: (tie: Tie) => ComponentChildren }) {
  const { label, bare, hint, path, children } = props;
  const id = useId();
  const issue = useIssue(id);
  const fault = issue ?? props.fault;
  const notes = [fault && `${id}-fault`, hint && `${id}-hint`].filter(Boolean).join(' ') || undefined;
  return (
    <div class="field">
      <label for={id} class={bare ? 'unseen' : undefined}>
        {label}
      </label>
      {children({ id, 'aria-describedby': notes, 'aria-invalid': fault ? true : undefined, 'data-path': path })}
      {fault && (
        <div class="hint fault" id={`${id}-fault`} role="alert" aria-live={issue ? undefined : 'polite'}>
          {fault}
        </div>
      )}
      {hint && (
        <div class="hint" id={`${id}-hint`}>
          {hint}
        </div>
      )}
    </div>
  );
}

/** Shows the API's issues with a part of a form that is no single field, such as a rule's conditions. */
export function IssueNote({ path }: { path: string }) {
  const id = useId();
  return (
    <p class="hint fault optional" id={id} data-path={path} role="alert" tabIndex={-1}>
      {useIssue(id)}
    </p>
  );
}
