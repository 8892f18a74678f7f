import { createContext, type ComponentChildren } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Issue } from '../../../../lambdas/api/types.js';
import { describeError, describeIssues, listIssues } from '../api/error-text.js';
import { Problem } from '../loading/states.js';

/** Where a form shows an error. Fields are known by their ids, so a message follows a rule that is moved. */
interface Placed {
  readonly error?: Error;
  readonly byField: ReadonlyMap<string, string>;
  readonly atFoot?: string;
}

const nothing: Placed = { byField: new Map() };
const PlacedContext = createContext(nothing);

interface Props {
  readonly class?: string;
  /** Why the last submit failed. Each issue is shown beside the field with its `path`, and the rest by `FormProblem`. */
  readonly error?: Error | null;
  readonly onSubmit: () => void;
  readonly children: ComponentChildren;
}

export function Form({ error, onSubmit, children, ...rest }: Props) {
  const form = useRef<HTMLFormElement>(null);
  const [placed, setPlaced] = useState(nothing);

  const listFields = () => [...(form.current?.querySelectorAll<HTMLElement>('[data-path]') ?? [])];

  useLayoutEffect(() => setPlaced(error ? placeError(error, listFields()) : nothing), [error]);
  // The focus moves once the messages are there, so that a screen reader finds them with the field.
  useLayoutEffect(() => {
    const faulty = listFields().filter(({ id }) => placed.byField.has(id));
    faulty.forEach(unfold);
    faulty[0]?.focus();
    faulty[0]?.scrollIntoView({ block: 'center' });
  }, [placed.error]);

  function submit(event: Event) {
    event.preventDefault();
    onSubmit();
  }
  function dropIssue({ target }: Event) {
    const byField = new Map(placed.byField);
    if (byField.delete((target as Element).id)) setPlaced({ ...placed, byField });
  }
  // The browser scrolls only as far as the field, and a dialog's footer would cover the note under it.
  function revealInvalid({ target }: Event) {
    unfold(target as Element);
    form.current?.querySelector('.field > :invalid')?.scrollIntoView({ block: 'center' });
  }
  return (
    <form {...rest} ref={form} onSubmit={submit} onInput={dropIssue} onInvalidCapture={revealInvalid}>
      <PlacedContext.Provider value={placed}>{children}</PlacedContext.Provider>
    </form>
  );
}

/** An issue with `tags.2` belongs to the field `tags`. If several paths fit, the longest wins. */
function placeError(error: Error, fields: readonly HTMLElement[]): Placed {
  const issues = listIssues(error);
  const deepestFirst = fields.toSorted((a, b) => (b.dataset.path ?? '').length - (a.dataset.path ?? '').length);
  const findField = ({ path }: Issue) =>
    deepestFirst.find(({ dataset }) => `${path.join('.')}.`.startsWith(`${dataset.path}.`))?.id;
  const describe = (id?: string) => describeIssues(issues.filter((issue) => findField(issue) === id));
  return {
    error,
    byField: new Map(issues.flatMap((issue) => findField(issue) ?? []).map((id) => [id, describe(id)])),
    atFoot: issues.length > 0 ? describe(undefined) : describeError(error),
  };
}

/** Opens the collapsed sections around a field, which could otherwise neither take the focus nor show its error. */
function unfold(field: Element) {
  for (const section of document.querySelectorAll('details')) {
    if (section.contains(field)) section.open = true;
  }
}

/** What the API found wrong with the field that has this id. */
export const useIssue = (id: string): string | undefined => useContext(PlacedContext).byField.get(id);

/** The part of a form's error that belongs to no field. */
export function FormProblem({ children }: { children?: ComponentChildren }) {
  return <Problem message={useContext(PlacedContext).atFoot}>{children}</Problem>;
}

/** The button is not disabled while busy, because it would lose the keyboard's focus. */
export function Submit({ busy, danger, children }: { busy: boolean; danger?: boolean; children: ComponentChildren }) {
  return (
    <button type="submit" class={danger ? 'primary danger' : 'primary'} aria-busy={busy}>
      {children}
    </button>
  );
}
