import { useRef, useState } from 'preact/hooks';
import { ApiResponseError } from '../../sdk/errors.js';
import { toastFailure } from '../controls/toast.js';
import { useMounted } from '../controls/use-mounted.js';
import { rewordError } from './reword-error.js';

/** What was thrown, with a message for the viewer. Every load and action passes its errors through here. */
export function asError(thrown: unknown): Error {
  if (thrown instanceof ApiResponseError) thrown.message = rewordError(thrown.body);
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

export { useMounted };

/**
 * Runs an action that the viewer starts. Only one runs at a time, so a double click sends one request.
 *
 * @param name What to call it if it fails when its dialog or page is gone, so that `error` can no longer be shown.
 */
export function useAction<Args extends unknown[]>(action: (...args: Args) => unknown, name = 'Your last action') {
  const [state, setState] = useState<{ busy: boolean; error?: Error }>({ busy: false });
  const running = useRef(false);
  const mounted = useMounted();

  async function attempt(args: Args) {
    running.current = true;
    setState({ busy: true });
    try {
      await action(...args);
      setState({ busy: false });
    } catch (thrown) {
      const error = asError(thrown);
      if (mounted.current) setState({ busy: false, error });
      else toastFailure(`${name} failed. ${error.message}`);
    } finally {
      running.current = false;
    }
  }

  const run = (...args: Args) => {
    if (!running.current) void attempt(args);
  };
  return { ...state, run };
}
