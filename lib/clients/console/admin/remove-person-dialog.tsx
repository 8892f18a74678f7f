import { useQuery } from '@tanstack/preact-query';
import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Removal } from '../../../../lambdas/api/types.js';
import { webhookLimits } from '../../../../lambdas/contract/webhooks.js';
import { Button } from '../controls/button.js';
import { Dialog, DialogForm } from '../controls/dialog.js';
import { TextField } from '../controls/fields.js';
import { useClose } from '../controls/use-dialog.js';
import { pluralise } from '../format.js';
import { useSession } from '../session/session.js';
import { nameShare } from '../sharing/share-name.js';
import { href } from '../shell/route.js';
import { nameWebhook } from '../webhooks/webhook-name.js';
import { keysQuery, reloadAccess } from './keys-query.js';

export function RemovePersonDialog({ person = '' }: { person?: string }) {
  const { api, me, signOut } = useSession();
  const keys = useQuery(keysQuery(api)).data ?? [];
  const [email, setEmail] = useState(person);
  const [removal, setRemoval] = useState<Removal>();
  async function remove() {
    const result = await api.removePerson(email);
    setRemoval(result);
    if (result.ended_keys.some(({ id }) => id === me.id)) signOut();
    else reloadAccess(api);
  }

  return (
    <Dialog title="Remove a person">
      {removal ? (
        <Outcome removal={removal} />
      ) : (
        <DialogForm verb="Remove" danger hasNextStep action={remove}>
          <p>
            This ends their sessions, personal keys and shared reports for good, and pauses the webhooks whose URL they
            set. Their links stay with their teams.
          </p>
          <TextField
            label="Email address"
            path="email"
            hint="The one that they sign in with."
            verbatim
            required
            autofocus
            suggestions={[...new Set(keys.flatMap((key) => key.person ?? []))]}
            value={email}
            onValue={setEmail}
          />
          {email.trim().toLowerCase() === me.person && <p class="strong">That is you, so you may be signed out.</p>}
        </DialogForm>
      )}
    </Dialog>
  );
}

function Outcome({ removal }: { removal: Removal }) {
  const close = useClose();
  const { person, known, ended_keys, paused_webhooks, ended_shares, issued_keys, unknown_webhooks } = removal;
  const sessions = ended_keys.filter(({ session }) => session).length;
  // The form that had the keyboard's focus is gone.
  const summary = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => summary.current?.focus(), []);
  return (
    <div class="stack">
      <p ref={summary} tabIndex={-1} role="status" class={known ? 'notice active' : 'notice flagged'}>
        {known ? (
          <>
            Ended {pluralise(sessions, 'session')} and {pluralise(ended_keys.length - sessions, 'personal key')} of{' '}
            <bdi>{person}</bdi>. Remove them at your sign-in provider too, or they can sign in again.
          </>
        ) : (
          <>
            No sign-in, key or webhook here has the address <bdi>{person}</bdi>. Check its spelling.
          </>
        )}
      </p>
      <Part
        title="Paused webhooks"
        lead={`Their events wait ${webhookLimits.keptDays} days for a new URL, or until you resume them.`}
      >
        {paused_webhooks.map(nameWebhook)}
      </Part>
      <Part title="Ended shares" lead="Their URLs no longer work. Share again any report that is still needed.">
        {ended_shares.map(nameShare)}
      </Part>
      <Part title="Keys that still work" lead="They issued these for others, and may have kept a copy.">
        {issued_keys.map(({ id, name, owner }) => (
          <li key={id}>
            <code>{id}</code> {name && <bdi class="strong">{name}</bdi>} (<bdi>{owner}</bdi>)
          </li>
        ))}
      </Part>
      <Part title="Webhooks to check" lead="It is not known who set these URLs, so they were left as they are.">
        {unknown_webhooks.map(nameWebhook)}
      </Part>
      <footer>
        {paused_webhooks.length + unknown_webhooks.length > 0 && <a href={href('/webhooks')}>Go to Webhooks</a>}
        <Button label="Done" onClick={close} />
      </footer>
    </div>
  );
}

function Part({ title, lead, children }: { title: string; lead: string; children: ComponentChildren[] }) {
  if (children.length === 0) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <p class="hint">{lead}</p>
      <ul class="named">{children}</ul>
    </section>
  );
}
