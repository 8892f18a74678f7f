import type { Link } from '../../../../../lambdas/api/types.js';
import { can } from '../../../../../lambdas/contract/permissions.js';
import { describeDelay } from '../../../sdk/delay.js';
import { describeLinkId } from '../../../sdk/link-id.js';
import { FormDialog } from '../../controls/dialog.js';
import { toast } from '../../controls/toast.js';
import { useSession } from '../../session/session.js';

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
