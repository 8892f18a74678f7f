import type * as z from 'zod';
import { ApiError } from '../core/platform/api-error.js';

/** A cursor holds only a position. Access is checked against the API key, so forging a cursor gains nothing. */
export const encodeCursor = (value: unknown): string | null =>
  value === undefined ? null : Buffer.from(JSON.stringify(value)).toString('base64url');

export function decodeCursor<Cursor>(cursor: string | undefined, schema: z.ZodType<Cursor>): Cursor | undefined {
  if (cursor === undefined) return undefined;
  try {
    return schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()));
  } catch {
    throw new ApiError('invalid_request', '"cursor" is not from this list. Send the "next_cursor" of the page before.');
  }
}
