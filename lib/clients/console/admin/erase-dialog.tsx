import { useState } from 'preact/hooks';
import type { Link } from '../../../../lambdas/api/types.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { FormDialog } from '../controls/dialog.js';
import { TextField } from '../controls/fields.js';
import { toast } from '../controls/toast.js';
import { useSession } from '../session/session.js';

export function EraseDialog({ link }: { link: Link }) {
  const { api } = useSession();
  const [typed, setTyped] = useState('');

  async function erase() {
    if (typed.trim().normalize('NFC') !== link.code) throw new Error(`Type ${link.code} to confirm.`);
    await api.eraseLink(link.id);
    location.replace('#/');
    toast(`Erased ${describeLinkId(link.id)}.`);
  }

  return (
    <FormDialog title={`Erase ${describeLinkId(link.id)} for good?`} verb="Erase" danger action={erase}>
      <p>
        Its destination, title, stats, history and reports are removed, and its clicks are taken out of the Overview.
        This cannot be undone.
      </p>
      <p>
        The Overview keeps its clicks and their referrers, without the link’s name, only for some days: very busy ones,
        those whose single clicks are no longer kept, and those that an earlier version counted. Backups, exports and
        what webhooks have sent also stay.
      </p>
      <TextField label="The link’s code" verbatim required autofocus value={typed} onValue={setTyped} />
    </FormDialog>
  );
}
