import type { ComponentChildren } from 'preact';
import { UNKNOWN, type ClickNames } from '../../../../lambdas/contract/breakdowns.js';
import type { ClickEvent } from '../../../../lambdas/contract/click-event.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { ActionButton } from '../controls/action-button.js';
import { formatCount, formatTime, pluralise } from '../format.js';
import { ExternalId } from '../links/marks.js';
import { ListEnd } from '../loading/states.js';
import type { PagedList } from '../loading/use-paged-list.js';
import { describeName } from './names.js';

interface Props {
  readonly pages: PagedList<ClickEvent>;
  /** The report's clicks, of which the oldest may no longer be kept singly. */
  readonly total: number;
  readonly showsLinks: boolean;
  readonly download: () => Promise<void>;
}

type Column = readonly [heading: string, render: (click: ClickEvent) => ComponentChildren];

/** Such as "Paris, France". A part that is not known is left out. */
const joinNames = (click: ClickEvent, ...parts: (keyof ClickNames)[]): string =>
  parts.flatMap((part) => (click[part] === UNKNOWN ? [] : describeName(part, click[part]))).join(', ') || 'Unknown';

const linkColumn: Column = [
  'Link',
  ({ link_id, external_id }) => (
    <>
      <bdi class="strong">{describeLinkId(link_id)}</bdi> <ExternalId id={external_id} />
    </>
  ),
];

const visitorColumns: Column[] = [
  ['Place', (click) => <bdi>{joinNames(click, 'city', 'country')}</bdi>],
  ['Referrer', (click) => (click.qr ? 'QR scan' : joinNames(click, 'referrer'))],
  ['Device', (click) => joinNames(click, 'device', 'system', 'browser')],
];

const variantColumn: Column = ['Variant', (click) => <bdi>{joinNames(click, 'variant')}</bdi>];

export function LatestClicks({ pages, total, showsLinks, download }: Props) {
  const { items: clicks, complete, loading } = pages;
  const columns: Column[] = [
    ['Time', ({ at }) => <time dateTime={at}>{formatTime(at)}</time>],
    ...(showsLinks ? [linkColumn] : []),
    ...visitorColumns,
    ...(clicks.some(({ variant }) => variant !== 'default') ? [variantColumn] : []),
  ];
  return (
    <section class="card padded latest-clicks" aria-label="Latest clicks">
      <header class="strip spread ranking-head">
        <h2>Latest clicks</h2>
        {clicks.length > 0 && (
          <ActionButton icon="download" label="Download clicks" class="quiet" name="The download" act={download} />
        )}
      </header>
      {clicks.length > 0 && (
        <table aria-label="Latest clicks">
          <thead>
            <tr>
              {columns.map(([heading]) => (
                <th scope="col">{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {clicks.map((click) => (
              <tr key={click.id}>
                {columns.map(([, render]) => (
                  <td>{render(click)}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <ListEnd pages={pages} shown={clicks.length} />
      {complete && !loading && clicks.length < total && (
        <p class="hint">
          The list has {formatCount(clicks.length)} of the period’s {pluralise(total, 'click')}. The others are kept
          only as counts.
        </p>
      )}
    </section>
  );
}
