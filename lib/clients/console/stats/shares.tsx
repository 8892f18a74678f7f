import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { formatCount } from '../format.js';

const percent = new Intl.NumberFormat(undefined, { style: 'percent' });

interface Props<Row> {
  readonly title: string;
  readonly rows: readonly Row[];
  readonly total: number;
  /** How many rows show until the viewer asks for all. */
  readonly folded: number;
  /** Renders a row's name. */
  readonly children: (row: Row) => ComponentChildren;
}

/** A ranked list, with each row's share of `total`. */
export function Shares<Row extends { readonly name: string; readonly clicks: number }>(props: Props<Row>) {
  const { title, rows, total, folded, children } = props;
  const [all, setAll] = useState(false);
  return (
    <section class="card padded" aria-label={title}>
      <h2>{title}</h2>
      <ol class="stack gap-s shares">
        {(all ? rows : rows.slice(0, folded)).map((row) => (
          <li key={row.name} style={{ '--share': `${(100 * row.clicks) / total}%` }}>
            {children(row)}
            <span class="strong">{formatCount(row.clicks)}</span>
            <span class="hint">{percent.format(row.clicks / total)}</span>
          </li>
        ))}
      </ol>
      {rows.length > folded && (
        <button type="button" class="quiet" aria-expanded={all} onClick={() => setAll(!all)}>
          {all ? 'Show fewer' : `Show all ${rows.length}`}
        </button>
      )}
    </section>
  );
}
