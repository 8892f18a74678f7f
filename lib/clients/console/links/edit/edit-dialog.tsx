import { useState } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import { can } from '../../../../../lambdas/contract/permissions.js';
import type { VersionedLink } from '../../../sdk/api-client.js';
import { hasErrorCode } from '../../../sdk/errors.js';
import { Dialog, DialogForm } from '../../controls/dialog.js';
import { TextField } from '../../controls/fields.js';
import { OwnerField } from '../../controls/owner-field.js';
import { toast } from '../../controls/toast.js';
import { Await } from '../../loading/states.js';
import { useLoad } from '../../loading/use-load.js';
import { useSession } from '../../session/session.js';
import { ConflictNotice } from './conflict-notice.js';
import { DraftFields } from './draft-fields.js';
import { DraftSections } from './draft-sections.js';
import { buildPatch, toDraft } from './draft.js';
import { isSaved, rebase, type Edits } from './merge.js';
import { nameLink } from '../name.js';
import { nameStatus } from '../status.js';

export function EditDialog({ id, onClose }: { id: string; onClose: () => void }) {
  const { api } = useSession();
  // A row of the list may be stale, and has no ETag.
  const loaded = useLoad(() => api.getVersionedLink(id), [id], { refresh: false });
  return (
    <Dialog title={`Edit ${nameLink(id)}`} onClose={onClose}>
      <Await loaded={loaded}>{(opened) => <EditForm opened={opened} onClose={onClose} />}</Await>
    </Dialog>
  );
}

function EditForm({ opened, onClose }: { opened: VersionedLink; onClose: () => void }) {
  const { api, me } = useSession();
  // `before` is the version that someone else replaced with `base`.
  const [base, setBase] = useState<VersionedLink & { before?: Link }>(opened);
  const [edits, setEdits] = useState<Edits>({});
  const change = (changes: Edits) => setEdits((now) => ({ ...now, ...changes }));
  const drop = (name: keyof Edits) => setEdits(({ [name]: _dropped, ...others }) => others);
  const draft = { ...toDraft(base.link), ...edits };
  const { id } = base.link;

  /** The link as it is now, if it has the edits. Undefined if someone else's change needs a look first. */
  async function catchUp(): Promise<Link | undefined> {
    const newer = await api.getVersionedLink(id);
    api.recent.note(id, newer.link);
    // The newer version may be an earlier save whose answer was lost.
    if (isSaved(newer.link, rebase(edits, base.link, newer.link))) return newer.link;
    setBase({ ...newer, before: base.link });
    setEdits((now) => rebase(now, base.link, newer.link));
    return undefined;
  }

  async function save(): Promise<boolean> {
    const patch = buildPatch(toDraft(base.link), draft);
    if (Object.keys(patch).length === 0) return true;
    const saved = await api.editLink(id, patch, base.etag).catch((error: unknown) => {
      if (hasErrorCode(error, 'precondition_failed')) return catchUp();
      throw error;
    });
    if (saved) toast(`Saved ${nameLink(id)}.${saved.status === 'active' ? '' : ` It is ${nameStatus(saved)}.`}`);
    return saved !== undefined;
  }

  return (
    <DialogForm verb="Save" action={save} onClose={onClose}>
      {base.before && (
        <ConflictNotice key={base.etag} old={base.before} newer={base.link} edits={edits} onDrop={drop} />
      )}
      <TextField
        label="Destination"
        verbatim
        inputMode="url"
        required
        autofocus
        value={draft.url}
        onValue={(url) => change({ url })}
      />
      <div class="fields">
        <DraftFields draft={draft} onChange={change} />
        {can(me, 'assign') && <OwnerField value={draft.owner} onValue={(owner) => change({ owner })} />}
      </div>
      <DraftSections draft={draft} saved={base.link} onChange={change} />
    </DialogForm>
  );
}
