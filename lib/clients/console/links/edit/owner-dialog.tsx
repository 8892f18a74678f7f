import { useState } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import { describeLinkId } from '../../../sdk/link-id.js';
import { FormDialog } from '../../controls/dialog.js';
import { OwnerField } from '../../controls/owner-field.js';
import { toast } from '../../controls/toast.js';
import { useSession } from '../../session/session.js';
import { nameStatus } from '../status.js';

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
