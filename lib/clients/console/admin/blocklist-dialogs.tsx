import { useState } from 'preact/hooks';
import type { BlockedDomain } from '../../../../lambdas/api/types.js';
import { describeStillBlocked, findListedParent, findWwwParent } from '../../sdk/blocklist.js';
import type { ConsoleClient } from '../api/client.js';
import { listIssues } from '../api/error-text.js';
import { Confirm, FormDialog } from '../controls/dialog.js';
import { Checkbox } from '../controls/fields.js';
import { toast } from '../controls/toast.js';
import { useClose } from '../controls/use-dialog.js';
import { useSession } from '../session/session.js';

interface Props {
  readonly domain: string;
  /** As it was when the dialog opened. */
  readonly list: readonly BlockedDomain[];
}

/** Shows a change that the service has confirmed, even if the reload fails. Without `now`, the entry is gone. */
function replaceEntry({ cache }: ConsoleClient, domain: string, ...now: BlockedDomain[]): void {
  cache.setQueryData<BlockedDomain[]>(['blocklist'], (old = []) =>
    [...old.filter((entry) => entry.domain !== domain), ...now].sort((a, b) => (a.domain < b.domain ? -1 : 1)),
  );
  void cache.invalidateQueries({ queryKey: ['blocklist'] });
}

function describeListed({ domain, reason: old }: BlockedDomain, reason: string): string {
  const change = old ? `Your reason replaces “${old}”.` : 'Your reason is added.';
  return `${domain} is already on the list. ${reason && reason !== old ? change : 'Its entry stays as it is.'}`;
}

interface BlockProps extends Props {
  readonly reason: string;
  readonly onBlocked: (domain: string) => void;
  /** The fields are on the page, so their issues are shown there and not in the dialog. */
  readonly onIssues: (error: Error) => void;
}

export function BlockDialog({ list, reason, onBlocked, onIssues, ...typed }: BlockProps) {
  const { api } = useSession();
  const close = useClose();
  const [isWidened, setWidened] = useState(false);
  const wider = findListedParent(list, typed.domain) ? undefined : findWwwParent(typed.domain);
  const domain = isWidened && wider ? wider : typed.domain;
  const listed = list.find((entry) => entry.domain === domain);
  const parent = findListedParent(list, domain);

  async function block() {
    try {
      const entry = await api.blockDomain(domain, { reason: reason || undefined });
      replaceEntry(api, entry.domain, entry);
      onBlocked(entry.domain);
      toast(listed || parent ? `${domain} was already blocked. Its entry is saved.` : `Blocked ${domain}.`);
    } catch (error) {
      if (listIssues(error).length === 0) throw error;
      close();
      onIssues(error as Error);
    }
  }

  return (
    <FormDialog title={`Block ${domain}?`} verb="Block" danger action={block}>
      <p>
        {listed
          ? describeListed(listed, reason)
          : parent
            ? `It is already blocked, as part of ${parent}. Its own entry keeps it blocked if that one is removed.`
            : 'Links to this domain and its subdomains will stop working, and new ones will be refused. Links that an admin has cleared stay up, and are named on this page.'}
      </p>
      {wider && (
        <div class="stack gap-m notice flagged">
          <p>
            Blocking {typed.domain} does not cover {wider} or its other subdomains.
          </p>
          <Checkbox label={`Block all of ${wider} instead`} checked={isWidened} onValue={setWidened} />
        </div>
      )}
    </FormDialog>
  );
}

export function UnblockDialog({ domain, list }: Props) {
  const { api } = useSession();
  const stillBlocked = describeStillBlocked(list, domain);

  async function unblock() {
    await api.unblockDomain(domain);
    replaceEntry(api, domain);
    toast(`Took ${domain} off the list. ${stillBlocked ?? ''}`);
  }

  return (
    <Confirm title={`Unblock ${domain}?`} verb="Unblock" action={unblock}>
      {findListedParent(list, domain)
        ? 'Its entry will be removed.'
        : 'Links to it will be allowed again, and those that were blocked only for this will work again shortly.'}{' '}
      {stillBlocked && <strong>{stillBlocked}</strong>}
    </Confirm>
  );
}
