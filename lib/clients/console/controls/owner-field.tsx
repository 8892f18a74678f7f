import { useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import { findLookalikes } from '../../sdk/owners.js';
import { ownersQuery } from '../api/queries.js';
import { Failure } from '../loading/states.js';
import { useSession } from '../session/session.js';
import { Select, TextField } from './fields.js';

/** No owner can have this name. */
const UNLISTED = '*';

interface Props {
  /** @default Owner */
  readonly label?: string;
  readonly hint?: string;
  /** What an empty value stands for. Without it, an owner must be chosen. */
  readonly empty?: string;
  /** An owner who is not offered, such as the one whose links are handed over. */
  readonly except?: string;
  /** A new name would make no sense here, so one can be typed only if the list may lack some. */
  readonly listedOnly?: boolean;
  readonly value: string;
  readonly onValue: (owner: string) => void;
}

/** For admins. A name that is not in the list takes an extra step, and is refused if it looks like one that is. */
export function OwnerField({ label = 'Owner', hint, empty, except, listedOnly, value, onValue }: Props) {
  const { api } = useSession();
  const list = useQuery(ownersQuery(api));
  const [first] = useState(value);
  const [typed, setTyped] = useState<string>();
  const isTyping = typed?.trim() === value;
  const listed = list.data?.owners.map(({ owner }) => owner) ?? [];
  const known = [...new Set([...listed, first, isTyping ? '' : value])].filter(Boolean);
  const [twin] = !value || known.includes(value) ? [] : findLookalikes(value, known);
  // Until the list is here, a typed name could not be checked against it.
  const mayType = isTyping || (!list.isPending && !(listedOnly && list.data?.complete));

  function choose(choice: string) {
    setTyped(choice === UNLISTED ? '' : undefined);
    onValue(choice === UNLISTED ? '' : choice);
  }
  function type(text: string) {
    setTyped(text);
    onValue(text.trim());
  }

  return (
    <div class="stack gap-m owner-field">
      <Select
        label={label}
        hint={hint}
        path="owner"
        required={empty === undefined}
        options={[
          ...(empty !== undefined || !first ? [['', empty ?? 'Choose an owner'] as const] : []),
          ...known.filter((owner) => owner !== except).map((owner) => [owner, owner] as const),
          ...(mayType ? [[UNLISTED, 'Someone not listed…'] as const] : []),
        ]}
        value={isTyping ? UNLISTED : value}
        onValue={choose}
      />
      <Failure error={list.error} onRetry={list.refetch} />
      {isTyping && (
        <TextField
          label="Owner’s name"
          path="owner"
          hint="Only a key or a sign-in for exactly this name reaches its links."
          fault={twin && `There is already an owner “${twin}”. Choose that one, or a name that differs more.`}
          verbatim
          required
          value={typed}
          onValue={type}
        />
      )}
    </div>
  );
}
