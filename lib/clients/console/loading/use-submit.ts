import { useMutation } from '@tanstack/preact-query';
import { useRef } from 'preact/hooks';
import { describeError } from '../api/error-text.js';
import { toastFailure } from '../controls/toast.js';
import { useMounted } from '../controls/use-mounted.js';

/**
 * A mutation that the viewer starts. Only one runs at a time, so a double click sends one request.
 *
 * @param name What to call it if it fails when its dialog or page is gone, so that `error` can no longer be shown.
 */
export function useSubmit<Args extends unknown[]>(action: (...args: Args) => unknown, name = 'Your last action') {
  const mounted = useMounted();
  const running = useRef(false);
  const { mutate, isPending, error, reset } = useMutation({
    // The action comes with each call, because useMutation takes new options only after the next paint. Otherwise an
    // Enter that closely follows a keystroke would send the form without it.
    mutationFn: async (act: () => unknown) => await act(),
    onError(failure) {
      if (!mounted.current) toastFailure(`${name} failed. ${describeError(failure)}`);
    },
    onSettled: () => (running.current = false),
  });
  function run(...args: Args) {
    if (running.current) return;
    running.current = true;
    mutate(() => action(...args));
  }
  return { run, isPending, error, reset };
}
