import type { Link } from '../../../../lambdas/api/types.js';
import type { SplitSide, SplitTest } from '../../../../lambdas/contract/conversions.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import { describeSplitTest, formatRate, SPLIT_METHOD } from '../../sdk/conversion-words.js';
import { Button } from '../controls/button.js';
import type { OpenDialog } from '../controls/use-dialog.js';
import { formatCount, formatList, formatTime, withoutScheme } from '../format.js';
import { useSession } from '../session/session.js';
import { OnlyDestinationDialog } from './only-destination-dialog.js';
import { Revenue } from './revenue.js';

interface Props {
  readonly link: Link;
  readonly test: SplitTest;
  readonly open: OpenDialog;
}

export function SplitCard({ link, test, open }: Props) {
  return (
    <section class="card padded stack conversions" aria-label="Split results">
      <h2>Split results</h2>
      <p class={test.result === 'changed' ? 'notice flagged' : 'notice'}>{describeSplitTest(test, formatTime)}</p>
      <div class="fields">
        {test.variants.map((side) => (
          <Side key={side.variant} {...{ link, test, open, side }} />
        ))}
      </div>
      <p class="hint">
        {SPLIT_METHOD} Decide beforehand when the test ends, because stopping at the first lead favours chance.
      </p>
    </section>
  );
}

function Side({ link, test, open, side }: Props & { side: SplitSide }) {
  const { me } = useSession();
  // After an edit, the report is older than the link for a moment.
  const variant = link.split.find(({ name }) => name === side.variant);
  const isBest = test.result === 'significant' && test.leader === side.variant;
  const canEdit = can(me, 'edit', link) && !link.statuses.some((status) => ['deleted', 'blocked'].includes(status));
  return (
    <div class="card padded stack gap-l split-side" role="group" aria-label={side.variant}>
      <div>
        <h3 class="line">
          <bdi>{side.variant}</bdi>
          {isBest && <span class="chip">Converts best</span>}
        </h3>
        {variant && (
          <div class="hint clip" title={variant.url}>
            {withoutScheme(variant.url)}
          </div>
        )}
        {side.former_names.length > 0 && (
          <div class="hint">Includes its figures as {formatList(side.former_names.map((name) => `“${name}”`))}.</div>
        )}
      </div>
      <dl>
        <dt>Clicks</dt>
        <dd>{formatCount(side.clicks)}</dd>
        <dt>Conversions</dt>
        <dd>{formatCount(side.conversions)}</dd>
        <dt>Rate</dt>
        <dd>{formatRate(side.conversion_rate)}</dd>
        <dt>Revenue</dt>
        <dd>
          <Revenue revenue={side.revenue} />
        </dd>
      </dl>
      {variant && canEdit && (
        <Button
          label="Make this the only destination"
          class={isBest ? 'primary' : undefined}
          onClick={() => open(<OnlyDestinationDialog link={link} variant={variant} />)}
        />
      )}
    </div>
  );
}
