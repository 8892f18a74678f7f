import { useState } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import { can } from '../../../../../lambdas/contract/permissions.js';
import { describeDelay } from '../../../sdk/delay.js';
import { describeLinkId } from '../../../sdk/link-id.js';
import { FormDialog } from '../../controls/dialog.js';
import { OwnerField } from '../../controls/owner-field.js';
import { toast } from '../../controls/toast.js';
import { useSession } from '../../session/session.js';
import { nameStatus } from '../status.js';

export function DeleteDialog({ link }: { link: Link }) {
  const { api, me } = useSession();
  const name = describeLinkId(link.id);
  async function remove() {
    await api.deleteKnownLink(link);
    toast(`Deleted ${name}.`);
  }
  return (
    <FormDialog title={`Delete ${name}?`} verb="Delete" danger action={remove}>
      <p>
        It will stop working wherever it was shared or printed. Its stats are kept, and you can restore it from the
        list’s Deleted filter.
      </p>
      <p>{describeDelay([link])}</p>
      {can(me, 'erase', link) && (
        <p>To remove its destination, stats and history for good, use Erase on the link’s page instead.</p>
      )}
    </FormDialog>
  );
}

/** The one change that a blocked or deleted link allows. */
export function OwnerDialog({ link }: { link: Link }) {
  const { api } = useSession();
  const [owner, setOwner] = useState(link.owner);
  const name = describeLinkId(link.id);

  async function save() {
    if (owner === link.owner) return;
    const saved = await api.editLink(link.id, { owner });
    toast(`${name} now belongs to ${saved.owner}. It is ${nameStatus(saved)}.`);
  }
  return (
    <FormDialog title={`Change the owner of ${name}`} verb="Save" action={save}>
      <OwnerField hint={`The link stays ${nameStatus(link)}.`} value={owner} onValue={setOwner} />
    </FormDialog>
  );
}
