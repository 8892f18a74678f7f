import { useState } from 'preact/hooks';
import type { CreatedWebhook } from '../../../lambdas/api/types.js';
import { can } from '../../../lambdas/contract/permissions.js';
import type { WebhookEvent } from '../../../lambdas/contract/webhooks.js';
import { ChoicesField } from '../controls/choices-field.js';
import { FormDialog } from '../controls/dialog.js';
import { TextField } from '../controls/fields.js';
import { OwnerField } from '../controls/owner-field.js';
import { TagField } from '../controls/tag-field.js';
import { normaliseUrl } from '../routing/typed-url.js';
import { useSession } from '../session/session.js';
import { eventLabels } from './events.js';

interface Props {
  readonly onCreated: (webhook: CreatedWebhook) => void;
  readonly onClose: () => void;
}

export function NewWebhookDialog({ onCreated, onClose }: Props) {
  const { api, me } = useSession();
  const [url, setUrl] = useState('');
  const [events, setEvents] = useState<WebhookEvent[]>(['link.clicked']);
  const [tag, setTag] = useState('');
  const [owner, setOwner] = useState('');
  async function create() {
    if (events.length === 0) throw new Error('Choose at least one event.');
    onCreated(
      await api.createWebhook({
        url: normaliseUrl(url),
        events,
        tag: tag.trim() || null,
        owner: owner || undefined,
      }),
    );
  }

  return (
    <FormDialog title="New webhook" verb="Add webhook" action={create} onClose={onClose}>
      <TextField
        label="URL"
        hint="Each event is sent here as a signed POST."
        placeholder="https://example.com/hooks/shortlink"
        verbatim
        inputMode="url"
        required
        autofocus
        value={url}
        onValue={setUrl}
      />
      <ChoicesField label="Events" labels={eventLabels} value={events} onValue={setEvents} />
      <div class="fields">
        <TagField
          label="Tag"
          owner={owner || undefined}
          hint="Leave empty for all links."
          verbatim
          value={tag}
          onValue={setTag}
        />
        {can(me, 'manageWebhooks') && <OwnerField empty="Your own links" value={owner} onValue={setOwner} />}
      </div>
    </FormDialog>
  );
}
