import { describeError } from '../api/error-text.js';
import { useSubmit } from '../loading/use-submit.js';
import { Button, type Look } from './button.js';
import { toastFailure } from './toast.js';

/** For an action that needs no confirmation. `name` is what the toast calls it if it fails. */
export function ActionButton({ act, name, ...look }: Look & { name: string; act: () => Promise<unknown> }) {
  const step = useSubmit(() =>
    act().catch((error: unknown) => toastFailure(`${name} failed. ${describeError(error)}`)),
  );
  return <Button {...look} busy={step.isPending} onClick={step.run} />;
}
