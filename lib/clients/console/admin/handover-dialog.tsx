import { useState } from 'preact/hooks';
import type { NewJob } from '../../../../lambdas/api/types.js';
import { describeLinksDown, describeShares, loadHoldings, type Holdings } from '../../sdk/holdings.js';
import { Owners } from '../../sdk/owners.js';
import type { ConsoleClient } from '../api/client.js';
import { ownersQuery } from '../api/queries.js';
import { Dialog } from '../controls/dialog.js';
import { OwnerField } from '../controls/owner-field.js';
import type { OpenDialog } from '../controls/use-dialog.js';
import { pluralise } from '../format.js';
import type { JobPlan } from '../jobs/plan.js';
import { lazy } from '../loading/lazy.js';
import { Answer } from '../loading/states.js';
import { useOnce } from '../loading/use-once.js';
import { useSession } from '../session/session.js';
import { href } from '../shell/route.js';
import { HeirNotice } from './heir-notice.js';
import { keysQuery } from './keys-query.js';

const JobForm = lazy(async () => (await import('../jobs/steps.js')).JobForm);

interface Leaver {
  readonly owner: string;
  /** Who else can act for the owner. If anyone can, its links are not counted. */
  readonly access?: string;
  readonly holdings?: Holdings;
}

/** @param keyId A key that is about to be revoked. */
export async function loadLeaver(
  api: ConsoleClient,
  owner: string,
  signal: AbortSignal,
  keyId?: string,
): Promise<Leaver> {
  const lists = await Promise.all([api.cache.query(ownersQuery(api)), api.cache.query(keysQuery(api))]);
  const access = new Owners(...lists).describeAccess(owner, keyId);
  return { owner, access, holdings: access ? undefined : await loadHoldings(api, owner, signal) };
}

interface FieldsProps {
  readonly leaver: Leaver;
  /** What it means to choose no one. Without it, someone must be chosen. */
  readonly empty?: string;
  readonly to: string;
  readonly onValue: (to: string) => void;
}

export function HandoverFields({ leaver: { owner, access, holdings }, empty, to, onValue }: FieldsProps) {
  const name = <bdi class="strong">{owner}</bdi>;
  if (!holdings) {
    return (
      <p class="notice">
        {name} is still in use by <bdi>{access}</bdi>, so its links should stay. To hand over some or all of them
        anyway, select them in <a href={href('/everyone', { owner })}>its list of links</a>.
      </p>
    );
  }
  const hosts = [...new Set(holdings.webhooks.map(({ url }) => new URL(url).host))].join(', ');
  return (
    <>
      <p>
        {name} has {pluralise(holdings.links, 'link')}
        {describeLinksDown(holdings)}.{holdings.links > 0 && ' A handover changes the owner and nothing else.'}
      </p>
      {holdings.links > 0 && <OwnerField label="New owner" except={owner} empty={empty} value={to} onValue={onValue} />}
      <HeirNotice heir={to} from={owner} />
      {to && describeShares(holdings).map((warning) => <p class="notice flagged">{warning}</p>)}
      {hosts && (
        <p class="notice flagged">
          {name} has {pluralise(holdings.webhooks.length, 'webhook')} to {hosts}. Webhooks keep sending for links that
          stay, and do not move with the others. <a href={href('/webhooks')}>Review the webhooks</a>.
        </p>
      )}
    </>
  );
}

export function planHandover(api: ConsoleClient, from: string, to: string): JobPlan {
  const request: NewJob = { action: 'edit', filter: { owner: from, include_deleted: true }, change: { owner: to } };
  return {
    startPreview: () => api.startJob({ ...request, dry_run: true }, crypto.randomUUID()),
    start: (idempotencyKey) => api.startJob(request, idempotencyKey),
    verb: (links) => `Hand over ${links}`,
  };
}

export function HandoverDialog({ from, open }: { from: string; open: OpenDialog }) {
  const { api } = useSession();
  const leaver = useOnce(({ signal }) => loadLeaver(api, from, signal));
  const [to, setTo] = useState('');

  function plan() {
    if (!to) throw new Error(leaver.data ? 'There is nothing to hand over.' : 'The links have not been counted yet.');
    return planHandover(api, from, to);
  }

  return (
    <Dialog title="Hand over links">
      <JobForm plan={plan} open={open}>
        <Answer query={leaver}>{(data) => <HandoverFields leaver={data} to={to} onValue={setTo} />}</Answer>
      </JobForm>
    </Dialog>
  );
}
