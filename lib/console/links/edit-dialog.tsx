import { useState } from 'preact/hooks';
import type { Link, LinkPatch } from '../../../lambdas/api/types.js';
import { linkFields } from '../../../lambdas/contract/link-fields.js';
import { can } from '../../../lambdas/contract/permissions.js';
import type { VersionedLink } from '../../client/api-client.js';
import { hasErrorCode } from '../../client/errors.js';
import { Dialog, DialogForm } from '../controls/dialog.js';
import { TextField } from '../controls/fields.js';
import { toast } from '../controls/toast.js';
import { Await } from '../loading/states.js';
import { useLoad } from '../loading/use-load.js';
import { useSession } from '../session/session.js';
import { DraftFields } from './draft-fields.js';
import { diffDrafts, toDraft, type Draft } from './draft.js';

export function EditDialog({ code, onClose }: { code: string; onClose: () => void }) {
  const { api } = useSession();
  // A row of the list may be stale, and has no ETag.
  const loaded = useLoad(() => api.getVersionedLink(code), [code], { refresh: false });
  return (
    <Dialog title={`Edit ${code}`} onClose={onClose}>
      <Await loaded={loaded}>{(opened) => <EditForm opened={opened} onClose={onClose} />}</Await>
    </Dialog>
  );
}

function EditForm({ opened, onClose }: { opened: VersionedLink; onClose: () => void }) {
  const { api, me } = useSession();
  const [base, setBase] = useState(opened);
  // Only the fields that were touched, so that they can be applied to a newer version of the link.
  const [edits, setEdits] = useState<Partial<Draft>>({});
  const change = (changes: Partial<Draft>) => setEdits((now) => ({ ...now, ...changes }));
  const buildPatch = ({ link }: VersionedLink) => diffDrafts(toDraft(link), { ...toDraft(link), ...edits });
  const { code } = base.link;

  async function save() {
    if (Object.keys(buildPatch(base)).length === 0) return;
    try {
      await api.editLink(code, buildPatch(base), base.etag);
    } catch (error) {
      if (!hasErrorCode(error, 'precondition_failed')) throw error;
      const newer = await api.getVersionedLink(code);
      api.recent.note(code, newer.link);
      setBase(newer);
      // The newer version may be an earlier save whose answer was lost.
      if (!isSaved(buildPatch(newer), newer.link)) throw new Error(describeConflict(base, newer), { cause: error });
    }
    toast(`Saved ${code}.`);
  }

  const draft = { ...toDraft(base.link), ...edits };
  return (
    <DialogForm verb="Save" action={save} onClose={onClose}>
      <TextField label="Destination" verbatim required autofocus value={draft.url} onValue={(url) => change({ url })} />
      <div class="fields">
        <DraftFields draft={draft} onChange={change} />
        {can(me, 'assign') && (
          <TextField label="Owner" verbatim required value={draft.owner} onValue={(owner) => change({ owner })} />
        )}
      </div>
    </DialogForm>
  );
}

/** Whether all that is left to change is the destination's spelling, which the API normalises. */
function isSaved({ url, ...others }: LinkPatch, link: Link): boolean {
  const spellings = url === undefined ? [link.url] : [url, `https://${url}`];
  const same = (spelling: string) => URL.canParse(spelling) && new URL(spelling).href === link.url;
  return Object.keys(others).length === 0 && spellings.some(same);
}

function describeConflict(old: VersionedLink, newer: VersionedLink): string {
  const fields = (Object.keys(diffDrafts(toDraft(old.link), toDraft(newer.link))) as (keyof Draft)[]).map(
    (name) => linkFields[name].label,
  );
  const what = fields.length > 0 ? `this link’s ${new Intl.ListFormat('en').format(fields)}` : 'this link';
  return `Someone changed ${what} while you were editing. Nothing was saved. Your edits are still here: save again to apply them over theirs.`;
}
