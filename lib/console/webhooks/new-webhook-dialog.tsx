import { useState } from 'preact/hooks';
import type { CreatedWebhook } from '../../../lambdas/api/types.js';
import { can } from '../../../lambdas/contract/permissions.js';
import type { WebhookEvent } from '../../../lambdas/contract/webhooks.js';
import { ChoicesField } from '../controls/choices-field.js';
import { FormDialog } from '../controls/dialog.js';
import { TextField } from '../controls/fields.js';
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
        owner: owner.trim() || undefined,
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
        required
        autofocus
        value={url}
        onValue={setUrl}
      />
      <ChoicesField label="Events" labels={eventLabels} value={events} onValue={setEvents} />
      <div class="fields">
        <TextField label="Tag" hint="Leave empty for all links." verbatim value={tag} onValue={setTag} />
        {can(me, 'manageWebhooks') && (
          <TextField label="Owner" hint="Leave empty for your own links." verbatim value={owner} onValue={setOwner} />
        )}
      </div>
    </FormDialog>
  );
}
