import type { ComponentChildren } from 'preact';
import { countOtherClicks, type StatsReport, type TopLink } from '../../../../lambdas/contract/stats-report.js';
import { topLinkStateWords } from '../../sdk/stats-words.js';
import { capitalised, formatCount, pluralise } from '../format.js';
import { Ranking, type RankedRow } from './ranking.js';

interface Props {
  readonly report: StatsReport;
  /** Renders a link's name. */
  readonly children: (link: TopLink) => ComponentChildren;
}

const listNotes = ({ max_uncounted_clicks: uncounted, conversions }: TopLink): string[] => [
  ...(uncounted > 0 ? [`Up to ${formatCount(uncounted)} more`] : []),
  ...(conversions ? [pluralise(conversions, 'conversion')] : []),
];

/** The most clicked links, and a last row with which they add up to the report's total. */
export function TopLinks({ report, children }: Props) {
  const links = report.top_links ?? [];
  const rows: RankedRow[] = links.map((link) => ({
    key: link.id,
    name: (
      <>
        {children(link)}
        <StateBadge state={link.state} />
      </>
    ),
    note: listNotes(link).join(' · ') || undefined,
    clicks: link.clicks,
  }));
  const rest = countOtherClicks(report, links);
  // No link has an empty id.
  if (rest > 0) rows.push({ key: '', name: 'Other links', note: 'Less clicked or erased', clicks: rest });
  if (rows.length === 0) return null;
  return (
    <Ranking title="Top links" rows={rows} total={report.total_clicks} folded={10}>
      {links.some((link) => link.max_uncounted_clicks > 0) && (
        <p class="hint">
          Some of these counts may be too low, because a day with very many clicked links keeps only the most clicked.
          The total is exact.
        </p>
      )}
    </Ranking>
  );
}

function StateBadge({ state }: Pick<TopLink, 'state'>) {
  const word = topLinkStateWords[state];
  return word && <span class={state === 'deleted' ? 'badge deleted' : 'badge'}>{capitalised(word)}</span>;
}
