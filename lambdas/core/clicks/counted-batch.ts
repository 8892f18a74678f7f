import type { ClickEvent } from '../../contract/click-event.js';

/** A batch whose clicks have been counted. It may be delivered again, also with other boundaries. */
export interface CountedBatch {
  /** Made of the stream, the shard and the first sequence number. It is safe in a file's name. */
  readonly name: string;
  /** Every click of the batch, in the shard's order, also those that an earlier delivery counted. Made on first use. */
  listEvents(): readonly (ClickEvent & { readonly bot: boolean })[];
}
