// A click as a row. The columns of its names are in the contract's breakdowns.
import { breakdowns, joinCity, UNKNOWN } from '../../contract/breakdowns.js';
import type { Click } from './click.js';
import { QUARTER_MS, QUARTERS } from './day-item.js';
import { LINKS } from './name-lists.js';
import type { Row, Rows } from './rows.js';
import { EVERYONE, isRollup } from './scope.js';
import { createScopeHash } from './visitor.js';

/** What stored items call them. These can never change. */
export const COLUMNS = { quarter: 'q', bot: 'bo', scan: 'qr', owner: 'ow', visitor: 'vi', secret: 'id' } as const;

const VISITOR_BYTES = 4;
const YES = '1';

/** A row leaves out what its scope tells. Without `hide`, it has neither an id nor a time within its quarter hour. */
export function toRows(
  clicks: readonly Click[],
  scope: string,
  salt: string,
  hide?: (click: Click) => Uint8Array,
): Row[] {
  const hashVisitor = createScopeHash(salt, scope);
  return clicks.map((click) => {
    const row: Record<string, Row[string]> = {
      [COLUMNS.quarter]: String(Math.floor(click.time / QUARTER_MS) % QUARTERS),
    };
    for (const { name, column } of breakdowns) {
      const text = name === 'city' ? joinCity(click.names.city, click.names.country) : click.names[name];
      row[column] = text === UNKNOWN ? '' : text;
    }
    if (isRollup(scope)) row[LINKS.column] = click.key;
    if (scope === EVERYONE || !isRollup(scope)) row[COLUMNS.owner] = click.owner;
    if (click.isScan) row[COLUMNS.scan] = YES;
    if (click.isBot) row[COLUMNS.bot] = YES;
    else {
      const visitor = Buffer.allocUnsafe(VISITOR_BYTES);
      visitor.writeUInt32BE(hashVisitor(click.visitor));
      row[COLUMNS.visitor] = visitor;
    }
    row[COLUMNS.secret] = hide?.(click);
    return row;
  });
}

export const readQuarters = (rows: Rows) => rows.mapText(COLUMNS.quarter, Number);
export const readBots = (rows: Rows) => rows.mapText(COLUMNS.bot, Boolean);
export const readScans = (rows: Rows) => rows.mapText(COLUMNS.scan, Boolean);

export function readVisitors(rows: Rows): (index: number) => number {
  const bytes = rows.readBytes(COLUMNS.visitor, VISITOR_BYTES);
  return (index) => bytes.readUInt32BE(index * VISITOR_BYTES);
}

/** A breakdown's name, from the text in its column. */
export const toName = (text: string): string => text || UNKNOWN;
