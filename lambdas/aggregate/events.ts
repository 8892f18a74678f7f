import type { Batch } from '../core/clicks/batch.js';
import type { CountedBatch } from '../core/clicks/counted-batch.js';
import type { Click } from '../core/clicks/click.js';
import { LinkId } from '../core/codes/link-id.js';
import { findOwnershipAt } from '../core/links/handovers.js';
import { isLink } from '../core/links/link.js';
import { digest } from '../core/platform/tokens.js';
import type { ClickedLinks } from './attribution.js';

const ID_LENGTH = 22;

interface Counted extends Pick<Batch, 'shard' | 'clicks'> {
  readonly firstSequence: string;
  readonly links: ClickedLinks;
}

/** @param defaultDomain Without it, the default domain has only CloudFront's name, which the log gives. */
export function describeBatch({ shard, firstSequence, clicks, links }: Counted, defaultDomain?: string): CountedBatch {
  function toEvent(click: Click, index: number) {
    const id = LinkId.fromKey(click.key);
    const item = links.get(click.key);
    const link = isLink(item) ? findOwnershipAt(item, click.time) : undefined;
    // Readers that infer a table from the files take the columns in this order.
    const { variant, ...otherNames } = click.names;
    return {
      id: digest(click.requestId || locate(click, index)).slice(0, ID_LENGTH),
      at: new Date(click.time).toISOString(),
      link_id: id.publicId,
      code: id.code,
      domain: id.domain ?? defaultDomain ?? click.host,
      owner: click.owner ?? null,
      external_id: link?.external_id ?? null,
      tags: link?.tags ?? [],
      variant,
      qr: click.isScan,
      ...otherNames,
      bot: click.isBot,
    };
  }

  /** For a line without a request id: its record, and how many of that record's clicks on its link come before it. */
  function locate({ position, key }: Click, index: number) {
    let before = 0;
    for (let at = index - 1; clicks[at]?.position === position; at--) if (clicks[at]?.key === key) before++;
    return [shard.checkpointName, position.sequence, key, before];
  }

  let events: ReturnType<CountedBatch['listEvents']> | undefined;
  return {
    name: `${shard.checkpointName}-${firstSequence}`,
    listEvents: () => (events ??= clicks.flatMap((click, index) => (click.isRepeat ? [] : toEvent(click, index)))),
  };
}
