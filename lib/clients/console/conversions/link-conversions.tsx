import type { Link, Stats } from '../../../../lambdas/api/types.js';
import { useDialog } from '../controls/use-dialog.js';
import { SplitCard } from './split-card.js';
import { ConversionTotals } from './totals.js';

/** Nothing for a link that has never tracked conversions. */
export function LinkConversions({ link, stats }: { link: Link; stats: Stats }) {
  const [dialog, open] = useDialog();
  return (
    <>
      <ConversionTotals stats={stats} isTracked={link.track_conversions} />
      {stats.split_test && link.split.length > 0 && <SplitCard link={link} test={stats.split_test} open={open} />}
      {dialog}
    </>
  );
}
