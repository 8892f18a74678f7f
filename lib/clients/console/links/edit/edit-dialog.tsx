import { can } from '../../../../../lambdas/contract/permissions.js';
import type { VersionedLink } from '../../../sdk/api-client.js';
import { describeLinkId } from '../../../sdk/link-id.js';
import { Dialog, DialogForm } from '../../controls/dialog.js';
import { OwnerField } from '../../controls/owner-field.js';
import { toast } from '../../controls/toast.js';
import { UrlField } from '../../controls/url-field.js';
import { Answer } from '../../loading/states.js';
import { useOnce } from '../../loading/use-once.js';
import { useSession } from '../../session/session.js';
import { nameStatus } from '../status.js';
import { ConflictNotice } from './conflict-notice.js';
import { DraftFields } from './draft-fields.js';
import { DraftSections } from './draft-sections.js';
import { describeEffect } from './merge.js';
import { useEdit } from './use-edit.js';

const UNUSED_URL = 'No visitor goes here while the link has a split. Its variants are under “Rules and split”.';

export function EditDialog({ id }: { id: string }) {
  const { api } = useSession();
  // A cached copy may be stale, and has no ETag.
  const loaded = useOnce(() => api.getVersionedLink(id));
  return (
    <Dialog title={`Edit ${describeLinkId(id)}`}>
      <Answer query={loaded}>{(opened) => <EditForm opened={opened} />}</Answer>
    </Dialog>
  );
}

function EditForm({ opened }: { opened: VersionedLink }) {
  const { me } = useSession();
  const { base, edits, draft, bind, drop, save } = useEdit(opened);

  async function submit(): Promise<boolean> {
    const saved = await save();
    if (!saved) return false;
    if (saved === opened.link) return true;
    const status = saved.status !== 'active' && `It is ${nameStatus(saved)}.`;
    toast([`Saved ${describeLinkId(saved.id)}.`, status, describeEffect(base.link, saved)].filter(Boolean).join(' '));
    return true;
  }

  return (
    <DialogForm verb="Save" action={submit}>
      {base.before && (
        <ConflictNotice key={base.etag} old={base.before} newer={base.link} edits={edits} onDrop={drop} />
      )}
      <UrlField label="Destination" hint={draft.split.length > 0 && UNUSED_URL} required autofocus {...bind('url')} />
      <div class="fields">
        <DraftFields draft={draft} bind={bind} />
        {can(me, 'assign') && <OwnerField {...bind('owner')} />}
      </div>
      <DraftSections draft={draft} saved={base.link} bind={bind} />
    </DialogForm>
  );
}
