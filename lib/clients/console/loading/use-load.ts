import { useEffect, useMemo, useState, type Inputs } from 'preact/hooks';
import { asError } from './use-action.js';

export interface Loaded<Data> {
  /** Stays while a reload is under way or has failed. Undefined until `inputs` have their first answer. */
  readonly data: Data | undefined;
  readonly error: Error | undefined;
  readonly loading: boolean;
  readonly reload: () => void;
}

interface Updatable<Data> extends Loaded<Data> {
  /** Reloads in the background: `loading` stays false, and an error stays until there is an answer. */
  readonly update: () => void;
  /** Whether any request is under way, also one in the background. */
  readonly pending: boolean;
  /** Applies a change that the service has confirmed, so that it shows even if the next load fails. */
  readonly amend: (change: (data: Data) => Data) => void;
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
export function useLoad<Data>(load: () => Promise<Data>, inputs: Inputs, { refresh = true } = {}): Updatable<Data> {
  const subject = useMemo(() => ({}), inputs);
  const [round, setRound] = useState({ background: false });
  const [last, setLast] = useState<{ subject: object; round: object; data?: Data; error?: Error }>();
  const reload = () => setRound({ background: false });
  const update = () => setRound({ background: true });
  const amend = (change: (data: Data) => Data) => {
    setLast((old) => (old?.data === undefined ? old : { ...old, data: change(old.data) }));
    update();
  };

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
  const pending = known?.round !== round;
  const loading = !known || (pending && !round.background);
  return { data: known?.data, error: loading ? undefined : known.error, loading, pending, reload, update, amend };
}
