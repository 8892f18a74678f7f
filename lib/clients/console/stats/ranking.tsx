import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { formatShare } from '../../sdk/stats-words.js';
import { formatCount } from '../format.js';
import type { Toggle } from './filters.js';

export interface RankedRow {
  readonly key: string;
  readonly name: ComponentChildren;
  /** Shown small, after the name. */
  readonly note?: string;
  readonly clicks: number;
  /** Makes the row a button that filters the report. */
  readonly toggle?: Toggle;
}

interface Props {
  readonly title: string;
  readonly rows: readonly RankedRow[];
  readonly total: number;
  /** How many rows show until the viewer asks for all. */
  readonly folded: number;
  /** Shown beside the title. */
  readonly action?: ComponentChildren;
  /** Shown above the rows. */
  readonly children?: ComponentChildren;
}

/** A ranked list, with each row's share of `total`. */
export function Ranking({ title, rows, total, folded, action, children }: Props) {
  const [all, setAll] = useState(false);
  return (
    <section class="card padded" aria-label={title}>
      <header class="strip spread ranking-head">
        <h2>{title}</h2>
        {action}
      </header>
      {children}
      <ol class="stack gap-s ranking">
        {(all ? rows : rows.slice(0, folded)).map((row) => (
          <li key={row.key} style={{ '--share': `${(100 * row.clicks) / total}%` }}>
            <Row row={row} total={total} />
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

function Row({ row: { name, note, clicks, toggle }, total }: { row: RankedRow; total: number }) {
  const cells = (
    <>
      <span class="line ranked-name">
        {name}
        {note && <span class="hint">{note}</span>}
      </span>
      <span class="strong">{formatCount(clicks)}</span>
      <span class="hint">{formatShare(clicks, total)}</span>
    </>
  );
  if (!toggle) return <div class="ranked">{cells}</div>;
  const effect = toggle.isPressed ? 'Remove this filter' : 'Show only these clicks';
  return (
    <button type="button" class="ranked" title={effect} aria-pressed={toggle.isPressed} onClick={toggle.press}>
      {cells}
    </button>
  );
}
