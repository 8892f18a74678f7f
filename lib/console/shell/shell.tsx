import { useLayoutEffect, useRef } from 'preact/hooks';
import { can } from '../../../lambdas/contract/permissions.js';
import { BlocklistPage } from '../admin/blocklist-page.js';
import { KeysPage } from '../admin/keys-page.js';
import { ReportsPage } from '../admin/reports-page.js';
import { Brand, Icon } from '../controls/icon.js';
import { Toaster } from '../controls/toast.js';
import { LinkPage } from '../links/link-page.js';
import { EveryonePage, LinksPage } from '../links/links-page.js';
import { Empty } from '../loading/states.js';
import { OverviewPage } from '../overview/overview-page.js';
import { useSession } from '../session/session.js';
import { WebhooksPage } from '../webhooks/webhooks-page.js';
import { href, useRoute, type Route } from './route.js';

const sections = [
  { path: '/', name: 'Links', Page: LinksPage, requires: undefined },
  { path: '/overview', name: 'Overview', Page: OverviewPage, requires: undefined },
  { path: '/everyone', name: 'Everyone', Page: EveryonePage, requires: 'read' },
  { path: '/reports', name: 'Reports', Page: ReportsPage, requires: 'moderate' },
  { path: '/blocklist', name: 'Blocklist', Page: BlocklistPage, requires: 'manageBlocklist' },
  { path: '/keys', name: 'Keys', Page: KeysPage, requires: 'manageKeys' },
] as const;

/** It is for developers, so it stands apart from the sections. */
const WEBHOOKS = '/webhooks';

export function Shell() {
  const { me, signOut } = useSession();
  const route = useRoute();
  const main = useRef<HTMLElement>(null);
  const open = sections.filter(({ requires }) => !requires || can(me, requires));

  // A new page starts at its top with the focus there, as after a page load, unless it has set the focus itself.
  useLayoutEffect(() => {
    scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus({ preventScroll: true });
  }, [route.path]);

  return (
    <>
      <header class="top">
        <Brand />
        <nav aria-label="Sections">
          {open.map(({ path, name }) => (
            <a href={href(path)} aria-current={path === route.path ? 'page' : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <div class="account">
          <a
            class="aside"
            href={href(WEBHOOKS)}
            title="Webhooks"
            aria-current={route.path === WEBHOOKS ? 'page' : undefined}
          >
            <Icon name="send" />
            <span>Webhooks</span>
          </a>
          <bdi class="clip muted" title={`Signed in as ${me.owner} (${me.role})`}>
            {me.owner}
          </bdi>
          <button type="button" class="quiet" onClick={signOut}>
            Sign out
          </button>
        </div>
      </header>
      <main class="page" key={route.path} ref={main} tabIndex={-1}>
        {renderPage(route, open)}
      </main>
      <Toaster />
    </>
  );
}

function renderPage({ path, query }: Route, open: readonly (typeof sections)[number][]) {
  const id = /^\/links\/(~?[\w-]+)$/.exec(path)?.[1];
  if (id) return <LinkPage id={id} query={query} />;
  if (path === WEBHOOKS) return <WebhooksPage />;
  const section = open.find((candidate) => candidate.path === path);
  if (section) return <section.Page query={query} />;
  const closed = sections.some((candidate) => candidate.path === path);
  return (
    <Empty icon={closed ? 'key' : 'search'} title={closed ? 'This page is for admins' : 'There is no such page'}>
      <a href="#/">Go to your links</a>
    </Empty>
  );
}
