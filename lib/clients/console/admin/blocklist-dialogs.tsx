import { useState } from 'preact/hooks';
import type { BlockedDomain } from '../../../../lambdas/api/types.js';
import { describeStillBlocked, findListedParent, findWwwParent } from '../../sdk/blocklist.js';
import { Confirm, FormDialog } from '../controls/dialog.js';
import { Checkbox } from '../controls/fields.js';
import { toast } from '../controls/toast.js';
import { useSession } from '../session/session.js';

interface Props<Result> {
  readonly domain: string;
  /** As it was when the dialog opened. */
  readonly list: readonly BlockedDomain[];
  readonly onDone: (result: Result) => void;
  readonly onClose: () => void;
}

function describeListed({ domain, reason: old }: BlockedDomain, reason: string): string {
  const change = old ? `Your reason replaces “${old}”.` : 'Your reason is added.';
  return `${domain} is already on the list. ${reason && reason !== old ? change : 'Its entry stays as it is.'}`;
}

interface BlockProps extends Props<BlockedDomain> {
  readonly reason: string;
  /** The dialog shows what this throws. */
  readonly onError: (error: unknown) => undefined;
}

export function BlockDialog({ list, reason, onDone, onError, onClose, ...typed }: BlockProps) {
  const { api } = useSession();
  const [isWidened, setWidened] = useState(false);
  const wider = findListedParent(list, typed.domain) ? undefined : findWwwParent(typed.domain);
  const domain = isWidened && wider ? wider : typed.domain;
  const listed = list.find((entry) => entry.domain === domain);
  const parent = findListedParent(list, domain);

  async function block() {
    const entry = await api.blockDomain(domain, { reason: reason || undefined }).catch(onError);
    if (!entry) return;
    onDone(entry);
    toast(listed || parent ? `${domain} was already blocked. Its entry is saved.` : `Blocked ${domain}.`);
  }

  return (
    <FormDialog title={`Block ${domain}?`} verb="Block" danger action={block} onClose={onClose}>
      <p>
        {listed
          ? describeListed(listed, reason)
          : parent
            ? `It is already blocked, as part of ${parent}. Its own entry keeps it blocked if that one is removed.`
            : 'Links to this domain and its subdomains will stop working, and new ones will be refused. Links that an admin has cleared stay up, and are named on this page.'}
      </p>
      {wider && (
        <div class="stack notice flagged">
          <p>
            Blocking {typed.domain} does not cover {wider} or its other subdomains.
          </p>
          <Checkbox label={`Block all of ${wider} instead`} checked={isWidened} onValue={setWidened} />
        </div>
      )}
    </FormDialog>
  );
}

export function UnblockDialog({ domain, list, onDone, onClose }: Props<void>) {
  const { api } = useSession();
  const stillBlocked = describeStillBlocked(list, domain);

  async function unblock() {
    await api.unblockDomain(domain);
    onDone();
    toast(`Took ${domain} off the list. ${stillBlocked ?? ''}`);
  }

  return (
    <Confirm title={`Unblock ${domain}?`} verb="Unblock" action={unblock} onClose={onClose}>
      {findListedParent(list, domain)
        ? 'Its entry will be removed.'
        : 'Links to it will be allowed again, and those that were blocked only for this will work again shortly.'}{' '}
      {stillBlocked && <strong>{stillBlocked}</strong>}
    </Confirm>
  );
}
