import { useEffect, useState } from 'preact/hooks';

const SHOWN_MS = 6000;

let show: ((text: string) => void) | undefined;

/** Shows a brief message, which screen readers announce too. */
export const toast = (text: string): void => show?.(text);

export function Toaster() {
  const [message, setMessage] = useState<{ text: string }>();
  show = (text) => setMessage({ text });
  useEffect(() => {
    const timer = setTimeout(() => setMessage(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [message]);

  return (
    <div class="toaster" role="status">
      {message && <p>{message.text}</p>}
    </div>
  );
}
