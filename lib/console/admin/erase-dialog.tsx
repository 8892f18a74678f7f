import { useState } from 'preact/hooks';
import { FormDialog } from '../controls/dialog.js';
import { TextField } from '../controls/fields.js';
import { toast } from '../controls/toast.js';
import { useSession } from '../session/session.js';

export function EraseDialog({ code, onClose }: { code: string; onClose: () => void }) {
  const { api } = useSession();
  const [typed, setTyped] = useState('');

  async function erase() {
    if (typed.trim() !== code) throw new Error(`Type ${code} to confirm.`);
    await api.eraseLink(code);
    location.replace('#/');
    toast(`Erased ${code}.`);
  }

  return (
    <FormDialog title={`Erase ${code} for good?`} verb="Erase" danger action={erase} onClose={onClose}>
      <p>Its destination, title, stats, history and reports are removed. This cannot be undone.</p>
      <TextField label="The link’s code" verbatim required autofocus value={typed} onValue={setTyped} />
    </FormDialog>
  );
}
