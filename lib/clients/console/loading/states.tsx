import type { UseQueryResult } from '@tanstack/preact-query';
import type { ComponentChildren } from 'preact';
import { describeError } from '../api/error-text.js';
import { Button } from '../controls/button.js';
import { Icon, type IconName } from '../controls/icon.js';
import { useReveal } from '../controls/use-reveal.js';
import { useFocusOnNewRows } from './use-focus-on-new-rows.js';
import type { PagedList } from './use-paged-list.js';

export function Loading({ rows = 3 }: { rows?: number }) {
  return (
    <div class="stack skeleton" role="status" aria-label="Loading">
      {Array.from({ length: rows }, () => (
        <div />
      ))}
    </div>
  );
}

export function Empty({ icon, title, children }: { icon: IconName; title: string; children?: ComponentChildren }) {
  return (
    <div class="stack gap-s centred empty">
      <Icon name={icon} />
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

interface ProblemProps {
  readonly message: string | undefined;
  /** The viewer did not ask for what failed, so the page is not scrolled to it. */
  readonly quiet?: boolean;
  readonly children?: ComponentChildren;
}

export function Problem({ message, quiet, children }: ProblemProps) {
  const revealed = useReveal<HTMLDivElement>([message]);
  if (!message) return null;
  return (
    <div class="line gap-m problem" role="alert" ref={quiet ? undefined : revealed}>
      <Icon name="alert" />
      <p>{message}</p>
      {children}
    </div>
  );
}

export function Failure({ error, onRetry }: { error: Error | null; onRetry: () => unknown }) {
  return (
    <Problem message={error ? describeError(error) : undefined} quiet>
      <Button label="Try again" onClick={() => void onRetry()} />
    </Problem>
  );
}

interface AnswerProps<Data> {
  readonly query: UseQueryResult<Data>;
  readonly children: (data: Data) => ComponentChildren;
}

/** Shows a query's data, or that it is on its way, or why it is not. Data stays on screen if a refetch fails. */
export function Answer<Data>({ query, children }: AnswerProps<Data>) {
  return (
    <>
      <Failure error={query.error} onRetry={query.refetch} />
      {query.data === undefined ? query.isLoading && <Loading /> : children(query.data)}
    </>
  );
}

interface EndProps {
  readonly pages: PagedList<unknown>;
  /** How many rows are on screen. */
  readonly shown: number;
  /** The empty state. It is shown only once the last page has been read. */
  readonly children?: ComponentChildren;
}

/** What directly follows the rows of a paged list. */
export function ListEnd({ pages, shown, children }: EndProps) {
  const { marker, keepFocus } = useFocusOnNewRows(pages.loading);
  function render() {
    if (pages.error) return <Failure error={pages.error} onRetry={keepFocus(pages.retry)} />;
    if (pages.complete) return shown === 0 && children;
    if (pages.askedAt === undefined) return <Loading />;
    return (
      <div class="stack gap-l centred list-end">
        {shown === 0 && <p class="muted">Nothing so far, and there is more to look through.</p>}
        <Button
          label={shown === 0 ? 'Keep looking' : 'Show more'}
          busy={pages.loading}
          onClick={keepFocus(pages.more)}
        />
      </div>
    );
  }
  return (
    <>
      <span hidden ref={marker} />
      {render()}
    </>
  );
}
