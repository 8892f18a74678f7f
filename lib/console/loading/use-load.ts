import { useEffect, useMemo, useState, type Inputs } from 'preact/hooks';
import { asError } from './use-action.js';

export interface Loaded<Data> {
  /** Stays while a reload is under way or has failed. Undefined until `inputs` have their first answer. */
  readonly data: Data | undefined;
  readonly error: Error | undefined;
  readonly loading: boolean;
  readonly reload: () => void;
}

/** Calls `listener` when the viewer comes back to this tab, as after trying a link in another. */
export function useReturn(listener: () => void): void {
  useEffect(() => {
    const check = () => {
      if (!document.hidden) listener();
    };
    document.addEventListener('visibilitychange', check);
    return () => document.removeEventListener('visibilitychange', check);
  }, [listener]);
}

/** Loads data for `inputs`, ignoring responses for earlier ones. With `refresh`, it reloads on return to the tab. */
export function useLoad<Data>(load: () => Promise<Data>, inputs: Inputs, { refresh = true } = {}): Loaded<Data> {
  const subject = useMemo(() => ({}), inputs);
  const [round, setRound] = useState(0);
  const [last, setLast] = useState<{ subject: object; round: number; data?: Data; error?: Error }>();
  const reload = () => setRound((count) => count + 1);

  useEffect(() => {
    let wanted = true;
    load().then(
      (data) => {
        if (wanted) setLast({ subject, round, data });
      },
      (thrown: unknown) => {
        if (!wanted) return;
        setLast((old) => ({ ...(old?.subject === subject && old), subject, round, error: asError(thrown) }));
      },
    );
    return () => (wanted = false);
  }, [subject, round]);

  useReturn(() => {
    if (refresh) reload();
  });

  const known = last?.subject === subject ? last : undefined;
  const loading = known?.round !== round;
  return { data: known?.data, error: loading ? undefined : known.error, loading, reload };
}
