import type { Batch } from '../core/clicks/batch.js';
import type { CountedBatch } from '../core/clicks/counted-batch.js';
import type { Click } from '../core/clicks/click.js';
import { LinkId } from '../core/codes/link-id.js';
import { findOwnershipAt } from '../core/links/handovers.js';
import { isLink } from '../core/links/link.js';
import type { ClickedLinks } from './attribution.js';

interface Counted extends Pick<Batch, 'shard' | 'clicks'> {
  readonly firstSequence: string;
  readonly links: ClickedLinks;
}

/** @param defaultDomain Without it, the default domain has only CloudFront's name, which the log gives. */
export function describeBatch({ shard, firstSequence, clicks, links }: Counted, defaultDomain?: string): CountedBatch {
  function toEvent(click: Click) {
    const id = LinkId.fromKey(click.key);
    const item = links.get(click.key);
    const link = isLink(item) ? findOwnershipAt(item, click.time) : undefined;
    // Readers that infer a table from the files take the columns in this order.
    const { variant, city, ...otherNames } = click.names;
    return {
      id: click.id,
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
      city,
    };
  }

  let events: ReturnType<CountedBatch['listEvents']> | undefined;
  return {
    name: `${shard.checkpointName}-${firstSequence}`,
    listEvents: () => (events ??= clicks.flatMap((click) => (click.isRepeat ? [] : toEvent(click)))),
  };
}
