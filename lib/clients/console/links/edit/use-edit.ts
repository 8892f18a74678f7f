import { useRef, useState } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import type { VersionedLink } from '../../../sdk/api-client.js';
import { hasErrorCode } from '../../../sdk/errors.js';
import { isUnanswered } from '../../api/error-text.js';
import { bindFields } from '../../controls/bind-field.js';
import { useSession } from '../../session/session.js';
import { buildPatch, toDraft, type Edits } from './draft.js';
import { diffEdits, isSaved, rebase } from './merge.js';

/** Edits to a link, and the version that they are made to. A save never overwrites a version that was not shown. */
export function useEdit(opened: VersionedLink) {
  const { api } = useSession();
  // `before` is the version that someone else replaced with `base`.
  const [base, setBase] = useState<VersionedLink & { before?: Link }>(opened);
  const [edits, setEdits] = useState<Edits>({});
  // What a save sent that got no answer, and so may or may not be in the link.
  const unanswered = useRef<Edits>(undefined);

  async function send({ link, etag }: VersionedLink, sent: Edits): Promise<Link | undefined> {
    const patch = buildPatch(link, sent);
    if (Object.keys(patch).length === 0) return link;
    try {
      return await api.editLink(link.id, patch, etag);
    } catch (error) {
      if (hasErrorCode(error, 'precondition_failed')) return catchUp({ link, etag }, sent);
      if (isUnanswered(error)) unanswered.current = rebase(sent, link, link);
      throw error;
    }
  }

  /** Goes on from the link as it is now. Undefined if someone else's change needs a look first. */
  async function catchUp({ link: known, etag }: VersionedLink, wanted: Edits): Promise<Link | undefined> {
    const newer = await api.getVersionedLink(known.id);
    api.storeLink(newer.link);
    const lost = unanswered.current;
    unanswered.current = undefined;
    const hasArrived = lost && isSaved(newer.link, { ...lost, password: undefined });
    const old = hasArrived ? { ...known, ...diffEdits(known, lost) } : known;
    const rebased = rebase(wanted, old, newer.link);
    if (isSaved(newer.link, rebased)) return newer.link;

    // The lost save changed nothing, or is all that has changed. A password cannot be compared, so it needs a look.
    const isOwn =
      lost &&
      (newer.etag === etag ||
        (!lost.password && isSaved(newer.link, toDraft(old)) && newer.link.status === known.status));
    setBase({ ...newer, before: isOwn ? undefined : old });
    setEdits((now) => rebase(now, old, newer.link));
    return isOwn ? send(newer, rebased) : undefined;
  }

  const draft = { ...toDraft(base.link), ...edits };
  return {
    base,
    edits,
    draft,
    bind: bindFields(draft, (changes) => setEdits((now) => ({ ...now, ...changes }))),
    drop: (name: keyof Edits) => setEdits(({ [name]: _dropped, ...others }) => others),
    /** Gives the link once it has the edits. */
    save: () => (unanswered.current ? catchUp(base, edits) : send(base, edits)),
  };
}
