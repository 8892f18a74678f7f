import { useState } from 'preact/hooks';
import type { IssuedKey, Key } from '../../../lambdas/api/types.js';
import { FormDialog } from '../controls/dialog.js';
import { Select, TextField } from '../controls/fields.js';
import { SecretDialog } from '../controls/secret-dialog.js';
import { useSession } from '../session/session.js';

const roles = [
  ['author', 'Author'],
  ['admin', 'Admin'],
] as const;

export function NewKeyDialog({ onIssued, onClose }: { onIssued: (key: IssuedKey) => void; onClose: () => void }) {
  const { api } = useSession();
  const [owner, setOwner] = useState('');
  const [name, setName] = useState('');
  const [role, setRole] = useState<Key['role']>('author');
  const [limit, setLimit] = useState('');
  const issue = async () =>
    onIssued(
      await api.createKey({ owner, name: name.trim() || null, role, creates_per_hour: limit ? Number(limit) : null }),
    );

  return (
    <FormDialog title="New key" verb="Create key" action={issue} onClose={onClose}>
      <div class="fields">
        <TextField
          label="Owner"
          hint="A person or team. Keys with the same owner share their links."
          verbatim
          required
          autofocus
          value={owner}
          onValue={setOwner}
        />
        <TextField label="Name" hint="Optional: what the key is for." value={name} onValue={setName} />
        <Select
          label="Role"
          hint={role === 'admin' ? 'Manages every link, key and report.' : 'Manages only the owner’s links.'}
          options={roles}
          value={role}
          onValue={setRole}
        />
        <TextField
          label="New links an hour"
          hint={role === 'admin' ? 'Leave empty for no limit.' : 'Leave empty for the service’s limit.'}
          type="number"
          min="1"
          value={limit}
          onValue={setLimit}
        />
      </div>
    </FormDialog>
  );
}

export function IssuedKeyDialog({ issued, onClose }: { issued: IssuedKey; onClose: () => void }) {
  return (
    <SecretDialog title="Copy the key now" secret={issued.key} onClose={onClose}>
      Give it to <bdi class="strong">{issued.owner}</bdi> in private.
    </SecretDialog>
  );
}
