import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import { linkFields } from '../../../../../lambdas/contract/link-fields.js';
import { Button } from '../../controls/button.js';
import { Checkbox } from '../../controls/fields.js';
import { capitalised, formatList } from '../../format.js';
import { nameStatus } from '../status.js';
import { toDraft, type Edits } from './draft.js';
import { FieldChange } from './field-change.js';
import { diffEdits, listChanged } from './merge.js';

interface Props {
  readonly old: Link;
  readonly newer: Link;
  readonly edits: Edits;
  readonly onDrop: (name: keyof Edits) => void;
}

/** What someone else changed during an edit. The box must be ticked, so that a second press of Enter cannot save. */
export function ConflictNotice({ old, newer, edits, onDrop }: Props) {
  const [seen, setSeen] = useState(false);
  const notice = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => notice.current?.focus(), []);

  const theirs = listChanged(diffEdits(old, toDraft(newer)));
  const mine = listChanged(diffEdits(newer, edits));
  const hasOtherPassword = old.has_password !== newer.has_password;
  const hasOtherStatus = nameStatus(old) !== nameStatus(newer);
  const clashes = [
    ...theirs.filter((name) => name !== 'tags' && mine.includes(name)),
    ...(hasOtherPassword && edits.password ? ['password' as const] : []),
  ];
  const label = (name: (typeof clashes)[number]) => (name === 'password' ? name : linkFields[name].label);
  const both = formatList(clashes.map(label));
  const consent = both ? `Replace their ${both} with mine` : 'I have seen their changes';
  function keepTheirs(name: keyof Edits) {
    onDrop(name);
    notice.current?.focus();
  }

  return (
    <div class="stack gap-m notice flagged conflict" role="alert" tabIndex={-1} ref={notice}>
      <p class="strong">Someone changed this link while you were editing, so nothing is saved yet.</p>
      <div>
        {theirs.map((name) => (
          <FieldChange key={name} field={name} from={old[name]} to={newer[name]} />
        ))}
        {hasOtherPassword && <FieldChange field="has_password" from={old.has_password} to={newer.has_password} />}
        {hasOtherStatus && (
          <FieldChange field="status" from={capitalised(nameStatus(old))} to={capitalised(nameStatus(newer))} />
        )}
        {theirs.length === 0 && !hasOtherPassword && !hasOtherStatus && (
          <p>It is nothing that this form shows. It may be a new password: see the link’s history.</p>
        )}
      </div>
      <p>
        {both
          ? `You both changed the ${both}. The form has yours, and any other change of theirs.`
          : 'The form now has their changes and yours, and saving keeps both.'}
      </p>
      <div class="actions">
        {clashes.map((name) => (
          <Button key={name} label={`Keep their ${label(name)}`} onClick={() => keepTheirs(name)} />
        ))}
      </div>
      <Checkbox label={consent} required checked={seen} onValue={setSeen} />
    </div>
  );
}
