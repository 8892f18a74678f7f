import { useQuery } from '@tanstack/preact-query';
import { useState } from 'preact/hooks';
import type { CreatedShare, Share } from '../../../../lambdas/api/types.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import { hasTag } from '../../../../lambdas/contract/search.js';
import { KeyExpiryField, readExpiry, type TypedExpiry } from '../admin/key-expiry.js';
import { useFields } from '../controls/bind-field.js';
import { FormDialog } from '../controls/dialog.js';
import { TextField } from '../controls/fields.js';
import { OwnerField } from '../controls/owner-field.js';
import { TagField } from '../controls/tag-field.js';
import { pluralise } from '../format.js';
import { useSession } from '../session/session.js';
import { href } from '../shell/route.js';
import { sharesQuery } from './queries.js';

/** A link's id, or else the tag and the owner with which the dialog's fields start. */
export interface Subject {
  readonly link?: string;
  readonly tag?: string;
  readonly owner?: string;
}

export function ShareDialog({ subject, onCreated }: { subject: Subject; onCreated: (share: CreatedShare) => void }) {
  const { api, me } = useSession();
  const { link } = subject;
  const [{ name, tag, owner }, bind] = useFields({
    name: '',
    tag: subject.tag ?? '',
    owner: subject.owner === '*' ? '' : (subject.owner ?? ''),
  });
  const [expiry, setExpiry] = useState<TypedExpiry>({ days: 'longest', day: '' });
  const isOfThis = (share: Share) =>
    link ? share.link === link : share.owner === (owner || me.owner) && hasTag([share.tag ?? []].flat(), tag.trim());
  const earlier = useQuery(sharesQuery(api, me)).data?.filter(isOfThis).length ?? 0;

  async function create() {
    const of = link ? { link } : { tag, owner: owner || undefined };
    onCreated(await api.createShare({ ...of, name: name.trim() || null, expires_at: readExpiry(expiry) }));
  }

  return (
    <FormDialog title={link ? 'Share this link’s report' : 'Share a tag’s report'} verb="Create URL" action={create}>
      <p>
        You get a URL that opens the report without an account. It shows clicks, conversions, titles and short URLs, for
        any period. It has no filters, and shows no destination, external id, revenue or single click. Its readers can
        follow the short URLs, as anyone can.
      </p>
      {!link && (
        <div class="fields">
          <TagField
            label="Tag"
            owner={owner || undefined}
            hint="Links that get this tag later join the report."
            verbatim
            required
            {...bind('tag')}
          />
          {can(me, 'manageShares') && <OwnerField empty="Your own links" {...bind('owner')} />}
        </div>
      )}
      <TextField
        label="Name"
        hint="Who it is for. Only your team sees this."
        autofocus={Boolean(link ?? subject.tag)}
        {...bind('name')}
      />
      <KeyExpiryField value={expiry} onValue={setExpiry} />
      <p class={earlier > 0 ? 'notice' : 'hint'}>
        {earlier > 0 && `This report already has ${pluralise(earlier, 'share')}. `}
        <a href={href('/shares')}>See or end shared reports</a>
      </p>
    </FormDialog>
  );
}
