import type { ComponentChildren } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Run, RunOptions } from '../../../sdk/campaign/run-each.js';
import { describeError } from '../../api/error-text.js';
import { Button } from '../../controls/button.js';
import { toast, toastFailure } from '../../controls/toast.js';
import { useClose } from '../../controls/use-dialog.js';
import { formatCount } from '../../format.js';
import { Problem } from '../../loading/states.js';

interface Props<Item, Result> {
  readonly items: Item[];
  readonly start: (items: Item[], options: RunOptions) => Promise<Run<Item, Result>>;
  readonly summarise: (run: Run<Item, Result>) => string;
  /** Names an item that failed. */
  readonly name: (item: Item) => ComponentChildren;
  /** Called when no item is left to try, if the dialog is still open. */
  readonly onEnd?: (run: Run<Item, Result>) => void;
  readonly children?: (run: Run<Item, Result>) => ComponentChildren;
  /** Returns to the form, so that what made it fail can be fixed. */
  readonly onBack?: () => void;
}

/** Works through the items for as long as it is on screen, and then says what came of it. */
export function RunView<Item, Result>(props: Props<Item, Result>) {
  const { items, start, summarise, name, onEnd, children, onBack } = props;
  const close = useClose();
  const [attempt, setAttempt] = useState({ items, done: [] as Run<Item, Result>['done'] });
  const controller = useMemo(() => new AbortController(), [attempt]);
  const [count, setCount] = useState(0);
  const [run, setRun] = useState<Run<Item, Result>>();
  const last = useRef<HTMLButtonElement>(null);
  // The button that started it is gone.
  useLayoutEffect(() => last.current?.focus(), [attempt]);

  useEffect(() => {
    let isOpen = true;
    const onProgress = () => setCount((now) => now + 1);
    void start(attempt.items, { signal: controller.signal, onProgress }).then((latest) => {
      const whole = { ...latest, done: [...attempt.done, ...latest.done] };
      setRun(whole);
      if (!isOpen) (whole.done.length < items.length ? toastFailure : toast)(summarise(whole));
      else if (whole.left.length === 0) onEnd?.(whole);
    });
    return () => {
      isOpen = false;
      controller.abort();
    };
  }, [attempt]);

  const end = run ? close : () => controller.abort();
  function retry({ done, failed, left }: Run<Item, Result>) {
    setAttempt({ items: [...failed.map(({ item }) => item), ...left], done });
    setCount(done.length);
    setRun(undefined);
  }

  return (
    <div class="stack">
      <p role="status">{run ? summarise(run) : 'Working. Keep this open.'}</p>
      {!run && (
        <label class="hint">
          <progress max={items.length} value={count} />
          {formatCount(count)} of {formatCount(items.length)}
        </label>
      )}
      <Problem message={run?.error && describeError(run.error)} />
      {run && run.failed.length > 0 && (
        <section class="notice flagged scroller failures" aria-label="Failed" tabIndex={0}>
          <ul>
            {run.failed.map(({ item, error }) => (
              <li>
                {name(item)}: {describeError(error)}
              </li>
            ))}
          </ul>
        </section>
      )}
      {run && children?.(run)}
      <footer>
        {onBack && run && run.failed.length > 0 && <Button label="Back" onClick={onBack} />}
        {run && run.done.length < items.length && (
          <Button label={run.left.length > 0 ? 'Continue' : 'Try again'} onClick={() => retry(run)} />
        )}
        {/* The second click of a double click on the button that was here must not stop the run or hide its result. */}
        <button type="button" key="last" ref={last} onClick={({ detail }) => detail < 2 && end()}>
          {run ? 'Done' : 'Stop'}
        </button>
      </footer>
    </div>
  );
}
