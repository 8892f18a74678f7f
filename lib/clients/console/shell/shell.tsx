import type { Me } from '../../../../lambdas/api/types.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import { BlocklistPage } from '../admin/blocklist-page.js';
import { KeysPage } from '../admin/keys-page.js';
import { ReportsPage } from '../admin/reports-page.js';
import { Confirm } from '../controls/dialog.js';
import { Brand, Icon } from '../controls/icon.js';
import { Toaster } from '../controls/toast.js';
import { LinkPage } from '../links/details/link-page.js';
import { EveryonePage, LinksPage } from '../links/list/links-page.js';
import { lazy } from '../loading/lazy.js';
import { Empty } from '../loading/states.js';
import { OverviewPage } from '../overview/overview-page.js';
import { Account } from '../session/account.js';
import { useSession } from '../session/session.js';
import { Arrival } from './arrival.js';
import { useGuardedRoute } from './leave-guard.js';
import { href, type Route } from './route.js';

const always = () => true;

const sections = [
  { path: '/', name: 'Links', Page: LinksPage, isOpen: always },
  { path: '/overview', name: 'Overview', Page: OverviewPage, isOpen: always },
  { path: '/everyone', name: 'Everyone', Page: EveryonePage, isOpen: (me: Me) => can(me, 'read') },
  { path: '/reports', name: 'Reports', Page: ReportsPage, isOpen: (me: Me) => can(me, 'moderate') },
  { path: '/blocklist', name: 'Blocklist', Page: BlocklistPage, isOpen: (me: Me) => can(me, 'manageBlocklist') },
  { path: '/keys', name: 'Keys', Page: KeysPage, isOpen: (me: Me) => me.session || can(me, 'manageKeys') },
] as const;

/** It is for developers, so it stands apart from the sections. */
const WEBHOOKS = '/webhooks';
const WebhooksPage = lazy(async () => (await import('../webhooks/webhooks-page.js')).WebhooksPage);

const IMPORT = '/import';
const ImportPage = lazy(async () => (await import('../import/import-page.js')).ImportPage);

const hasWebhooks = (me: Me) => can(me, 'manageWebhooks', me);

export function Shell() {
  const { me, signOut } = useSession();
  const { route, guard, question, closeQuestion } = useGuardedRoute();
  const open = sections.filter(({ isOpen }) => isOpen(me));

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
          {hasWebhooks(me) && (
            <a
              class="aside"
              href={href(WEBHOOKS)}
              title="Webhooks"
              aria-current={route.path === WEBHOOKS ? 'page' : undefined}
            >
              <Icon name="send" />
              <span>Webhooks</span>
            </a>
          )}
          <Account />
          <button type="button" class="quiet" onClick={() => guard(signOut)}>
            Sign out
          </button>
        </div>
      </header>
      <main class="page" key={route.path} tabIndex={-1}>
        <Arrival />
        {renderPage(route, me)}
      </main>
      {question && (
        <Confirm title="Leave this page?" verb="Leave" danger action={question.leave} onClose={closeQuestion}>
          {question.text}
        </Confirm>
      )}
      <Toaster />
    </>
  );
}

function renderPage({ path, query }: Route, me: Me) {
  const id = /^\/links\/(~?[\w-]+)$/.exec(path)?.[1];
  if (id) return <LinkPage id={id} query={query} />;
  if (path === WEBHOOKS && hasWebhooks(me)) return <WebhooksPage />;
  if (path === IMPORT && can(me, 'edit', me)) return <ImportPage />;
  const section = sections.find((candidate) => candidate.path === path);
  if (section?.isOpen(me)) return <section.Page query={query} />;
  const closed = [WEBHOOKS, IMPORT].includes(path)
    ? 'This page is not for viewers'
    : section && 'This page is for admins';
  return (
    <Empty icon={closed ? 'key' : 'search'} title={closed ?? 'There is no such page'}>
      <a href="#/">Go to your links</a>
    </Empty>
  );
}
