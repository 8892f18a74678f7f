/** A message on the purge queue. It is sent with its own delay, and the function reports failures per message. */
export interface PurgeMessage {
  readonly codes: readonly string[];
  /** For each code, the id of the change that visitors must see. Earlier releases sent none. */
  readonly changes?: readonly string[];
  /** Takedowns have a budget of their own, which owners cannot spend. */
  readonly takedown: boolean;
  /** The links are part of a large job, which is left to the wildcard and spends no budget. */
  readonly bulk?: true;
}

/** More links than this are purged with a wildcard. Several batches of this size fit into CloudFront's quota. */
export const MAX_LINKS_PER_PURGE = 50;
