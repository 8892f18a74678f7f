import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Link } from '../../../../../lambdas/api/types.js';
import { describeLinkId } from '../../../sdk/link-id.js';
import { describeError } from '../../api/error-text.js';
import { Button } from '../../controls/button.js';
import { LongText } from '../../controls/long-text.js';
import { useReveal } from '../../controls/use-reveal.js';
import { Problem } from '../../loading/states.js';
import { useSubmit } from '../../loading/use-submit.js';
import { useSession } from '../../session/session.js';
import { linkHref } from '../../shell/route.js';
import { blankDraft, buildPatch, type Edits } from '../edit/draft.js';
import { FieldChange } from '../edit/field-change.js';
import { describeEffect, diffEdits, isSaved, listChanged } from '../edit/merge.js';
import { isEditable, StatusBadges } from '../status.js';

/** What was filled in for a new link, as edits to one that exists. Its tags are added to, and not replaced. */
export const toEdits = (link: Link, { tags = blankDraft.tags, ...typed }: Edits): Edits => ({
  ...typed,
  tags: { ...tags, kept: link.tags },
});

interface Props {
  readonly link: Link;
  /** The fields that were filled in. */
  readonly typed: Edits;
  /** Called once the link is as the form asked. */
  readonly onDone: (link: Link, outcome: 'restored' | 'updated', note?: string) => void;
  /** Buttons for other ways out. */
  readonly offers: VNode[];
}

/** The viewer's own link that stood in the way of a new one, with the ways to use it after all. */
export function ExistingLink({ link: found, typed, onDone, offers }: Props) {
  const { api } = useSession();
  const [link, setLink] = useState(found);
  const name = describeLinkId(link.id);
  const changes = diffEdits(link, toEdits(link, typed));
  const differs = !isSaved(link, toEdits(link, typed));

  const restore = useSubmit(async () => {
    const restored = await api.restoreLink(link.id);
    if (differs) setLink(restored);
    else onDone(restored, 'restored');
  }, `Restoring ${name}`);
  const update = useSubmit(async () => {
    const { link: now, etag } = await api.getVersionedLink(link.id);
    const saved = await api.editLink(link.id, buildPatch(now, toEdits(now, typed)), etag);
    onDone(saved, 'updated', describeEffect(now, saved));
  }, `Changing ${name}`);
  const isDeleted = link.status === 'deleted';
  const lead = isDeleted ? 'You deleted your link' : link === found ? 'You already have' : 'You have restored';
  const error = update.error ?? restore.error;

  return (
    <div class="stack gap-m notice flagged existing" ref={useReveal<HTMLDivElement>([offers.length])}>
      <p>
        {lead}{' '}
        <a href={linkHref(link.id)}>
          <bdi>{name}</bdi>
        </a>
        , with the destination <LongText text={link.url} /> {link.status !== 'active' && <StatusBadges link={link} />}
      </p>
      {differs && (
        <div>
          <p class="strong">What you entered has not been applied:</p>
          {listChanged(changes).map((field) => (
            <FieldChange key={field} field={field} from={link[field]} to={changes[field]} />
          ))}
          {typed.password && <FieldChange field="has_password" from={link.has_password} to />}
        </div>
      )}
      <div class="actions">
        {isDeleted && <Button icon="restore" label="Restore it" busy={restore.isPending} onClick={restore.run} />}
        {differs && isEditable(link) && (
          <Button icon="edit" label="Apply these changes" busy={update.isPending} onClick={update.run} />
        )}
        {offers}
      </div>
      {error && <Problem message={describeError(error)} />}
    </div>
  );
}
