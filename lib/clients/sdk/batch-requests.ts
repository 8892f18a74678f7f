import type * as z from 'zod';
import type * as schemas from '../../../lambdas/api/schemas/links.js';
import type { BatchItem } from '../../../lambdas/api/types.js';
import { limits } from '../../../lambdas/contract/limits.js';
import type { ApiClient } from './api-client.js';

export type WantedLink = z.input<typeof schemas.Lookup>['links'][number];
export type LookupResult = z.output<typeof schemas.LookupResults>['results'][number];

/** A result for each of `wanted`, in order. The service answers only the first of them if the rest would not fit. */
export async function lookUpLinks(client: ApiClient, wanted: readonly WantedLink[]): Promise<LookupResult[]> {
  const found: LookupResult[] = [];
  while (found.length < wanted.length) {
    const body = { links: wanted.slice(found.length, found.length + limits.batch) };
    const { results } = await client['json']<{ results: LookupResult[] }>('POST', '/links/lookup', { body });
    if (results.length === 0) throw new Error('The service left a link unanswered.');
    found.push(...results);
  }
  return found;
}

/** Every item needs an alias, because a link whose code is yet to be generated would be null. */
export const previewLinks = (client: ApiClient, links: readonly BatchItem[]): ReturnType<ApiClient['createLinks']> =>
  client['json']('POST', '/links/batch', { body: { links, dry_run: true } });
