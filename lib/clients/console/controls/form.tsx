import { createContext, type ComponentChildren } from 'preact';
import { useContext, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Issue } from '../../../../lambdas/api/types.js';
import { describeError, describeIssues, listIssues } from '../api/error-text.js';
import { Problem } from '../loading/states.js';

/** Where a form shows an error. Fields are known by their ids, so a message follows a rule that is moved. */
interface Placed {
  readonly byField: ReadonlyMap<string, string>;
  /** The fields with issues when the error came, in the order of the form. */
  readonly faulty: readonly HTMLElement[];
  readonly atFoot?: string;
}

const nothing: Placed = { byField: new Map(), faulty: [] };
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

  useLayoutEffect(() => {
    const fields = [...(form.current?.querySelectorAll<HTMLElement>('[data-path]') ?? [])];
    setPlaced(error ? placeError(error, fields) : nothing);
  }, [error]);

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
  const faulty = fields.filter(({ id }) => describe(id));
  return {
    faulty,
    byField: new Map(faulty.map(({ id }) => [id, describe(id)])),
    atFoot: issues.length > 0 ? describe(undefined) : describeError(error),
  };
}

/** Opens the collapsed sections around a field, which could otherwise neither take the focus nor show its error. */
function unfold(field: Element) {
  for (const section of document.querySelectorAll('details')) {
    if (section.contains(field)) section.open = true;
  }
}

/** What the API found wrong with the field that has this id. The first such field takes the focus. */
export function useIssue(id: string): string | undefined {
  const { byField, faulty } = useContext(PlacedContext);
  // The field does this and not the form, because its message is rendered later than the form, and must be there first.
  useLayoutEffect(() => {
    const [first] = faulty;
    if (first?.id !== id) return;
    faulty.forEach(unfold);
    first.focus();
    first.scrollIntoView({ block: 'center' });
  }, [faulty]);
  return byField.get(id);
}

/** The part of a form's error that belongs to no field. */
export function FormProblem({ children }: { children?: ComponentChildren }) {
  return <Problem message={useContext(PlacedContext).atFoot}>{children}</Problem>;
}

interface SubmitProps {
  readonly busy: boolean;
  readonly danger?: boolean;
  readonly unavailable?: boolean;
  readonly children: ComponentChildren;
}

/** The button is not disabled while busy, because it would lose the keyboard's focus. */
export function Submit({ busy, danger, unavailable, children }: SubmitProps) {
  return (
    <button type="submit" class={danger ? 'primary danger' : 'primary'} aria-busy={busy} aria-disabled={unavailable}>
      {children}
    </button>
  );
}
