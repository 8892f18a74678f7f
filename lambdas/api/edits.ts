import type * as z from 'zod';
import type { Edits } from '../core/links/editor.js';
import type { LinkPatch } from './schemas/links.js';

type Fields = Omit<z.output<typeof LinkPatch>, 'url' | 'owner'>;

/** The stored form of the fields that were sent. A null or a default becomes undefined, which clears the setting. */
export function editsOf(fields: Fields): Omit<Edits, 'url' | 'owner'> {
  const stored = {
    title: fields.title ?? undefined,
    tags: fields.tags?.length ? fields.tags : undefined,
    redirect_status: fields.redirect_status === 302 ? undefined : (fields.redirect_status ?? undefined),
    forward_query: fields.forward_query || undefined,
    expires_at: fields.expires_at ?? undefined,
    disabled: fields.disabled || undefined,
  } satisfies Edits & Record<keyof Fields, unknown>;
  return Object.fromEntries(Object.entries(stored).filter(([name]) => name in fields));
}
