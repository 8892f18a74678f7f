import type { Lookup, LookupResults } from '../../../lambdas/api/types.js';
import { limits } from '../../../lambdas/contract/limits.js';
import type { ApiClient } from './api-client.js';

/** A result for each of `wanted`, in order. The service answers only the first of them if the rest would not fit. */
export async function lookUpLinks(client: ApiClient, wanted: Lookup['links']): Promise<LookupResults['results']> {
  const found: LookupResults['results'] = [];
  while (found.length < wanted.length) {
    const { results } = await client.lookUpLinks(wanted.slice(found.length, found.length + limits.batch));
    if (results.length === 0) throw new Error('The service left a link unanswered.');
    found.push(...results);
  }
  return found;
}
