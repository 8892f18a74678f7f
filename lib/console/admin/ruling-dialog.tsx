import { useState } from 'preact/hooks';
import type { Link, Ruling } from '../../../lambdas/api/types.js';
import { FormDialog } from '../controls/dialog.js';
import { Select, TextField } from '../controls/fields.js';
import { toast } from '../controls/toast.js';
import { useSession } from '../session/session.js';

export const rulings = {
  blocked: {
    verb: 'Block',
    icon: 'ban',
    effect: 'Visitors are told that the link is gone. Its owner cannot undo that.',
  },
  flagged: { verb: 'Flag', icon: 'flag', effect: 'Visitors see a warning, and may go on.' },
  clear: { verb: 'Clear', icon: 'check', effect: 'The link is harmless: any block or flag is lifted.' },
} as const;

export const rulingStates = Object.keys(rulings) as Ruling['state'][];

interface Props {
  readonly link: Pick<Link, 'code' | 'url' | 'status'>;
  readonly initial?: Ruling['state'];
  readonly onRuled?: () => void;
  readonly onClose: () => void;
}

export function RulingDialog({ link, initial, onRuled, onClose }: Props) {
  const { api } = useSession();
  const [state, setState] = useState(initial ?? (link.status === 'blocked' ? 'clear' : 'blocked'));
  const [reason, setReason] = useState('');

  async function rule() {
    const { status } = await api.moderateLink(link.code, { state, reason });
    toast(`${link.code} is now ${status}.`);
    onRuled?.();
  }

  const { verb, effect } = rulings[state];
  return (
    <FormDialog
      title={`Moderate ${link.code}`}
      verb={verb}
      danger={state === 'blocked'}
      action={rule}
      onClose={onClose}
    >
      <p class="muted long-url">{link.url}</p>
      <Select
        label="Ruling"
        options={rulingStates.map((option) => [option, rulings[option].verb] as const)}
        hint={`${effect} Its open reports are closed.`}
        value={state}
        onValue={setState}
      />
      <TextField
        label="Reason"
        hint="Kept in the link’s history, which its owner can read."
        required
        autofocus
        value={reason}
        onValue={setReason}
      />
    </FormDialog>
  );
}
