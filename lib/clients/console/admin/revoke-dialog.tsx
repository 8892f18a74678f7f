import { useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import type { Key } from '../../../../lambdas/api/types.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import { isActive, listWebhooksOfKey } from '../../sdk/keys.js';
import { listSharesOfKey } from '../../sdk/shares.js';
import { describeError } from '../api/error-text.js';
import { Button } from '../controls/button.js';
import { Dialog, DialogForm } from '../controls/dialog.js';
import { Checkbox } from '../controls/fields.js';
import type { OpenDialog } from '../controls/use-dialog.js';
import { pluralise } from '../format.js';
import type { JobPlan } from '../jobs/plan.js';
import { countRunningJobs } from '../jobs/running.js';
import { Answer } from '../loading/states.js';
import { useOnce } from '../loading/use-once.js';
import { lazy } from '../loading/lazy.js';
import { useSession } from '../session/session.js';
import { nameShare } from '../sharing/share-name.js';
import { nameWebhook } from '../webhooks/webhook-name.js';
import { HandoverFields, loadLeaver, planHandover } from './handover-dialog.js';
import { keysQuery, showRevoked } from './keys-query.js';
import { RemovePersonDialog } from './remove-person-dialog.js';

const JobSteps = lazy(async () => (await import('../jobs/steps.js')).JobSteps);

/** Revokes a key or ends a session. */
export function RevokeDialog({ apiKey, open }: { apiKey: Key; open: OpenDialog }) {
  const { api, me, signOut } = useSession();
  const { id, owner, person, session } = apiKey;
  const isInUse = id === me.id;
  // The key in use could move nothing once it is revoked.
  const mayHandOver = can(me, 'assign') && !session && !isInUse;
  const leaver = useOnce(({ signal }) => (mayHandOver ? loadLeaver(api, owner, signal, id) : null));
  const jobs = useOnce(() => countRunningJobs(api, apiKey, can(me, 'read') ? owner : undefined)).data ?? 0;
  const webhooks = useOnce(() => listWebhooksOfKey(api, me, id));
  const shares = useOnce(() => listSharesOfKey(api, me, id));
  const all = useQuery(keysQuery(api)).data ?? [];
  const [keepWebhooks, setKeepWebhooks] = useState(false);
  const [keepShares, setKeepShares] = useState(false);
  const [to, setTo] = useState('');
  const [plan, setPlan] = useState<JobPlan>();
  const others = all.filter((key) => person && key.person === person && key.id !== id && isActive(key));

  const removePerson = () => open(<RemovePersonDialog person={person ?? ''} />);
  async function revoke() {
    await api.revokeKey(id, { keepWebhooks, keepShares });
    if (isInUse) signOut();
    else showRevoked(api, id);
  }

  function preview() {
    const handover = planHandover(api, owner, to);
    let isRevoked = false;
    async function start(idempotencyKey: string) {
      if (!isRevoked) await revoke();
      isRevoked = true;
      return handover.start(idempotencyKey).catch((cause: unknown) => {
        throw new Error(`The key is revoked, but the handover may not have started. ${describeError(cause)}`);
      });
    }
    const verb = (links: string) => `Revoke and hand over ${links}`;
    setPlan({ ...handover, start, verb, danger: true, doesMore: true, lead: 'The key is revoked.' });
  }

  const [title, verb] = session ? ['End this session?', 'End session'] : ['Revoke this key?', 'Revoke'];
  const form = (
    <DialogForm verb={to ? 'Preview' : verb} danger={!to} action={to ? preview : revoke} hasNextStep={Boolean(to)}>
      {session ? (
        <p>
          This session of <bdi class="strong">{person}</bdi> will end within seconds. They can sign in again for as long
          as the provider and the access rules let them.
        </p>
      ) : (
        <p>
          The key <code>{id}</code> will stop working within seconds, for good. That takes no link of{' '}
          <bdi class="strong">{owner}</bdi> down.
        </p>
      )}
      {isInUse && <p class="strong">You are using it now, so you will be signed out.</p>}
      {jobs > 0 && (
        <p class="notice flagged">
          This stops {pluralise(jobs, 'job')} that it started and that {jobs > 1 ? 'are' : 'is'} still running.
        </p>
      )}
      {others.length > 0 && person !== me.person && (
        <p class="notice flagged">
          This leaves {pluralise(others.length, 'other key')} or {others.length > 1 ? 'sessions' : 'session'} of{' '}
          <bdi>{person}</bdi> working.{' '}
          {can(me, 'manageKeys') && <Button label="Remove the person instead" class="inline" onClick={removePerson} />}
        </p>
      )}
      <Answer query={webhooks}>
        {(set) =>
          set.length > 0 && (
            <div class="stack gap-m notice flagged">
              <p>This pauses the {set.length > 1 ? 'webhooks whose URLs' : 'webhook whose URL'} it set:</p>
              <ul class="named">{set.map(nameWebhook)}</ul>
              <Checkbox label="Keep sending events there" checked={keepWebhooks} onValue={setKeepWebhooks} />
            </div>
          )
        }
      </Answer>
      <Answer query={shares}>
        {(made) =>
          made.length > 0 && (
            <div class="stack gap-m notice flagged">
              <p>This ends the {made.length > 1 ? 'shared reports' : 'shared report'} that it made:</p>
              <ul class="named">{made.map(nameShare)}</ul>
              <Checkbox label="Keep sharing" checked={keepShares} onValue={setKeepShares} />
            </div>
          )
        }
      </Answer>
      <Answer query={leaver}>
        {(data) => data && <HandoverFields leaver={data} empty="Nobody: leave the links" to={to} onValue={setTo} />}
      </Answer>
    </DialogForm>
  );
  return (
    <Dialog title={plan ? 'Revoke and hand over' : title}>
      {plan ? <JobSteps plan={plan} open={open} onBack={() => setPlan(undefined)} /> : form}
    </Dialog>
  );
}
