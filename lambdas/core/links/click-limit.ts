import { expr } from '../platform/expression.js';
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
  const reopen = until ? expr` SET reopens_until = ${until}` : expr``;
  const hasClicks = expr`attribute_not_exists(used_clicks) OR used_clicks < max_clicks`;
  const taken = await table.update({ code }, expr`ADD used_clicks ${1}, pending_uses ${new Set([id])}${reopen}`, {
    when: expr`version = ${version} AND (${hasClicks}) AND NOT contains(pending_uses, ${id})`,
  });
  return taken !== undefined || (await table.get<Link>({ code }))?.pending_uses?.has(id) === true;
}

/** For when nobody will try to take this use's click again. */
export async function settleClick(table: Table, { code }: Link, { id }: Use): Promise<void> {
  await table
    .update({ code }, expr`DELETE pending_uses ${new Set([id])}`, { when: expr`attribute_exists(pending_uses)` })
    .catch((error: unknown) => logger.warn("An unlock's id was left in its link", { code, error }));
}
