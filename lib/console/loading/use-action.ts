import { useRef, useState } from 'preact/hooks';

export const asError = (thrown: unknown): Error => (thrown instanceof Error ? thrown : new Error(String(thrown)));

/** Runs an action that the viewer starts. Only one runs at a time, so a double click sends one request. */
export function useAction<Args extends unknown[]>(action: (...args: Args) => unknown) {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  const running = useRef(false);

  async function attempt(args: Args) {
    running.current = true;
    setState({ busy: true });
    try {
      await action(...args);
      setState({ busy: false });
    } catch (thrown) {
      setState({ busy: false, error: asError(thrown) });
    } finally {
      running.current = false;
    }
  }

  const run = (...args: Args) => {
    if (!running.current) void attempt(args);
  };
  return { ...state, run };
}
