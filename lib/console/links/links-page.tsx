import { PageHead } from '../shell/page.js';
import type { Query } from '../shell/route.js';
import { LinkList } from './link-list.js';
import { ShortenBox } from './shorten-box.js';

export function LinksPage({ query }: { query: Query }) {
  return (
    <>
      <PageHead title="Links" lead="Shorten an address, share it, and see who clicks." />
      <ShortenBox />
      <LinkList query={query} everyone={false} />
    </>
  );
}

export function EveryonePage({ query }: { query: Query }) {
  return (
    <>
      <PageHead title="Everyone’s links" lead="In no particular order. Name an owner to see theirs, newest first." />
      <LinkList query={query} everyone />
    </>
  );
}
