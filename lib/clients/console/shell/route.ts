import { useLayoutEffect, useState } from 'preact/hooks';

export type Query = Readonly<Record<string, string | undefined>>;

/** The place in the console is kept in the URL's hash, as `#/path?query`, so the server has one page to serve. */
export interface Route {
  readonly path: string;
  readonly query: Query;
}

export function parseRoute(hash: string): Route {
  const [, path = '', query] = /^#\/([^?]*)\??(.*)$/.exec(hash) ?? [];
  return { path: `/${path.replace(/\/$/, '')}`, query: Object.fromEntries(new URLSearchParams(query)) };
}

const currentRoute = () => parseRoute(location.hash);

/** The address of a page. Parameters that are undefined or empty are left out. */
export function href(path: string, query: Query = {}): string {
  const set = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return set.length > 0 ? `#${path}?${new URLSearchParams(set).toString()}` : `#${path}`;
}

export const linkHref = (id: string, query?: Query): string => href(`/links/${id}`, query);

export const jobHref = (id: string): string => href(`/jobs/${id}`);

/** Changes the present page's filters without adding to the browser's history. */
export function setQuery(changes: Query): void {
  const { path, query } = currentRoute();
  history.replaceState(null, '', href(path, { ...query, ...changes }));
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Changes the present page's choices, as a step that Back undoes. */
export function pushQuery(changes: Query): void {
  const { path, query } = currentRoute();
  location.hash = href(path, { ...query, ...changes });
}

type EntryState = Readonly<Record<string, unknown>> | null;

/** What a page has left with the present entry of the browser's history. It outlives Back and a reload. */
export const getEntryState = (name: string): unknown => (history.state as EntryState)?.[name];

export function setEntryState(name: string, value: unknown): void {
  if (JSON.stringify(value) === JSON.stringify(getEntryState(name))) return;
  history.replaceState({ ...(history.state as EntryState), [name]: value }, '');
}

/** Follows a link, and gives the new entry its state. */
export function navigate(address: string, state: EntryState): void {
  history.pushState(state, '', address);
  dispatchEvent(new HashChangeEvent('hashchange'));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const update = () => setRoute(currentRoute());
    addEventListener('hashchange', update);
    return () => removeEventListener('hashchange', update);
  }, []);
  return route;
}
