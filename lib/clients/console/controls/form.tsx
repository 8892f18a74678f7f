import type { ComponentChildren } from 'preact';

interface Props {
  readonly class?: string;
  readonly onSubmit: () => void;
  readonly children: ComponentChildren;
}

export function Form({ onSubmit, ...rest }: Props) {
  const submit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  return <form {...rest} onSubmit={submit} onInvalidCapture={unfold} />;
}

/** Opens collapsed sections, because the browser cannot show a validation error in a hidden field. */
function unfold({ target }: Event) {
  for (const section of document.querySelectorAll('details')) {
    if (target instanceof Node && section.contains(target)) section.open = true;
  }
}

/** The button is not disabled while busy, because it would lose the keyboard's focus. */
export function Submit({ busy, danger, children }: { busy: boolean; danger?: boolean; children: ComponentChildren }) {
  return (
    <button type="submit" class={danger ? 'primary danger' : 'primary'} aria-busy={busy}>
      {children}
    </button>
  );
}
