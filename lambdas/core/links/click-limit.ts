import type { Table } from '../platform/table.js';
import { logger } from '../platform/telemetry.js';
import type { Link } from './link.js';

interface Use {
  readonly id: string;
  /** Only if its browser may come back. */
  readonly until?: number;
}

/**
 * Takes one of the link's `max_clicks`. False if none is left, or if the link has changed since it was read. The item
 * holds the use's id until `settleClick`, so neither the SDK's retry nor another request takes a second click for it.
 */
export async function takeClick(table: Table, { code, version }: Link, { id, until }: Use): Promise<boolean> {
  const taken = await table.update({
    Key: { code },
    UpdateExpression: `ADD used_clicks :one, pending_uses :ids${until ? ' SET reopens_until = :until' : ''}`,
    ConditionExpression:
      'version = :version AND (attribute_not_exists(used_clicks) OR used_clicks < max_clicks) AND NOT contains(pending_uses, :id)',
    ExpressionAttributeValues: { ':one': 1, ':ids': new Set([id]), ':id': id, ':version': version, ':until': until },
  });
  return taken !== undefined || (await table.get<Link>({ code }))?.pending_uses?.has(id) === true;
}

/** For when nobody will try to take this use's click again. */
export async function settleClick(table: Table, { code }: Link, { id }: Use): Promise<void> {
  await table
    .update({
      Key: { code },
      UpdateExpression: 'DELETE pending_uses :ids',
      ConditionExpression: 'attribute_exists(pending_uses)',
      ExpressionAttributeValues: { ':ids': new Set([id]) },
    })
    .catch((error: unknown) => logger.warn("An unlock's id was left in its link", { code, error }));
}
