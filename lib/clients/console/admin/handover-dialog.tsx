import { useState } from 'preact/hooks';
import { describeLinksDown, loadHoldings, type Holdings } from '../../sdk/holdings.js';
import { Owners } from '../../sdk/owners.js';
import type { ConsoleClient } from '../api/client.js';
import { ownersQuery } from '../api/queries.js';
import { FormDialog } from '../controls/dialog.js';
import { OwnerField } from '../controls/owner-field.js';
import type { OpenDialog } from '../controls/use-dialog.js';
import { pluralise } from '../format.js';
import { Answer } from '../loading/states.js';
import { useOnce } from '../loading/use-once.js';
import { useSession } from '../session/session.js';
import { href } from '../shell/route.js';
import { HandoverRun } from './handover-run.js';
import { keysQuery } from './keys-query.js';

interface Leaver {
  readonly owner: string;
  readonly owners: Owners;
  /** Who else can act for the owner. If anyone can, its links are not counted. */
  readonly access?: string;
  readonly holdings?: Holdings;
}

/** @param keyId A key that is about to be revoked. */
export async function loadLeaver(api: ConsoleClient, owner: string, keyId?: string): Promise<Leaver> {
  const lists = await Promise.all([api.cache.query(ownersQuery(api)), api.cache.query(keysQuery(api))]);
  const owners = new Owners(...lists);
  const access = owners.describeAccess(owner, keyId);
  return { owner, owners, access, holdings: access ? undefined : await loadHoldings(api, owner) };
}

interface FieldsProps {
  readonly leaver: Leaver;
  /** What it means to choose no one. Without it, someone must be chosen. */
  readonly empty?: string;
  readonly to: string;
  readonly onValue: (to: string) => void;
}

export function HandoverFields({ leaver: { owner, owners, access, holdings }, empty, to, onValue }: FieldsProps) {
  const name = <bdi class="strong">{owner}</bdi>;
  if (!holdings) {
    return (
      <p class="notice">
        {name} is still in use by <bdi>{access}</bdi>, so its links should stay. A handover is offered with an owner’s
        last key.
      </p>
    );
  }
  const meant = owners.findRightSpelling(to);
  const hosts = [...new Set(holdings.webhooks.map(({ url }) => new URL(url).host))].join(', ');
  return (
    <>
      <p>
        {name} has {pluralise(holdings.links, 'link')}
        {describeLinksDown(holdings)}.{holdings.links > 0 && ' A handover changes the owner and nothing else.'}
      </p>
      {holdings.links > 0 && <OwnerField label="New owner" except={owner} empty={empty} value={to} onValue={onValue} />}
      {to && !owners.describeAccess(to) && (
        <p class="notice flagged">
          <bdi>{to}</bdi> has no working key, so only admins can manage its links.
          {meant && meant !== owner && ` Did you mean “${meant}”?`}
        </p>
      )}
      {hosts && (
        <p class="notice flagged">
          {name} has {pluralise(holdings.webhooks.length, 'webhook')} to {hosts}. Webhooks keep sending for links that
          stay, and do not move with the others. <a href={href('/webhooks')}>Review the webhooks</a>.
        </p>
      )}
    </>
  );
}

export function HandoverDialog({ from, open }: { from: string; open: OpenDialog }) {
  const { api } = useSession();
  const leaver = useOnce(() => loadLeaver(api, from));
  const [to, setTo] = useState('');

  function start() {
    if (!to) throw new Error(leaver.data ? 'There is nothing to hand over.' : 'The links have not been counted yet.');
    open(<HandoverRun from={from} to={to} />);
  }

  return (
    <FormDialog title="Hand over links" verb="Hand over" action={start}>
      <Answer query={leaver}>{(data) => <HandoverFields leaver={data} to={to} onValue={setTo} />}</Answer>
    </FormDialog>
  );
}
