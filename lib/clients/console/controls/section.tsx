import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';

/** A folded part of a form. It starts open if it is `used`, and from then on is the viewer's to fold. */
export function Section({ title, used, children }: { title: string; used: boolean; children: ComponentChildren }) {
  const [startsOpen] = useState(used);
  return (
    <details class="section" open={startsOpen}>
      <summary>{title}</summary>
      <div class="stack">{children}</div>
    </details>
  );
}
