import type { Link, LinkPage, Me } from '../../../lambdas/api/types.js';
import { limits } from '../../../lambdas/contract/limits.js';
import { CODE_PATTERN } from '../../../lambdas/contract/links.js';
import type { Client } from './client.js';
import { Refused } from './refused.js';

export const isCode = (text: string): boolean => CODE_PATTERN.test(text);

/** The path of a short URL, with or without its scheme. A bare code is its own path. */
export const extractPath = (text: string): string =>
  text
    .trim()
    .replace(/^(https?:\/\/[^/]*|[^/]*[.:][^/]*(?=\/))/i, '')
    .replace(/[?#].*/, '')
    .replace(/^\/|\/$/g, '');

export async function findLink(client: Client, code: string): Promise<Link | undefined> {
  try {
    return await client.json<Link>('GET', `/links/${code}`);
  } catch (error) {
    if (error instanceof Refused && [404, 410].includes(error.status)) return undefined;
    throw error;
  }
}

export async function* pages<Page extends { next_cursor: string | null }>(
  client: Client,
  path: string,
  query: Readonly<Record<string, string | undefined>> = {},
): AsyncGenerator<Page> {
  let cursor: string | undefined;
  do {
    const page = await client.json<Page>('GET', path, { query: { ...query, limit: limits.page, cursor } });
    yield page;
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
}

export type LinkFilter = Partial<Record<'q' | 'tag' | 'status' | 'owner', string>>;

/** The links that match, a page at a time. No page is empty. */
export async function* linkPages(client: Client, { q, tag, status, owner }: LinkFilter): AsyncGenerator<Link[]> {
  for await (const page of pages<LinkPage>(client, '/links', { q, tag, status, owner })) {
    if (page.links.length > 0) yield page.links;
  }
}

/** For whole-service work: everyone's links if the key may see them, or else its owner's. */
export async function widestOwner(client: Client): Promise<'*' | undefined> {
  return (await client.json<Me>('GET', '/me')).role === 'admin' ? '*' : undefined;
}
