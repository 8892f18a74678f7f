import { useMemo, useState } from 'preact/hooks';
import type { CreatedWebhook, NewWebhook, Webhook } from '../../../../lambdas/api/types.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import type { WebhookEvent } from '../../../../lambdas/contract/webhooks.js';
import { ChoicesField } from '../controls/choices-field.js';
import { FormDialog } from '../controls/dialog.js';
import { TextField } from '../controls/fields.js';
import { OwnerField } from '../controls/owner-field.js';
import { TagField } from '../controls/tag-field.js';
import { normaliseUrl } from '../routing/typed-url.js';
import { useSession } from '../session/session.js';
import { eventLabels } from './events.js';

interface Props {
  /** Absent for a new one. */
  readonly webhook?: Webhook;
  readonly save: (fields: NewWebhook & { events: WebhookEvent[] }) => Promise<void>;
  readonly onClose: () => void;
}

function WebhookDialog({ webhook, save, onClose }: Props) {
  const { me } = useSession();
  const [url, setUrl] = useState(webhook?.url ?? '');
  const [events, setEvents] = useState<WebhookEvent[]>(webhook?.events ?? ['link.clicked']);
  const [tag, setTag] = useState(webhook?.tag ?? '');
  const [owner, setOwner] = useState(webhook?.owner ?? '');
  async function submit() {
    if (events.length === 0) throw new Error('Choose at least one event.');
    await save({ url: normaliseUrl(url), events, tag: tag.trim() || null, owner: owner || undefined });
  }

  const [title, verb] = webhook ? ['Edit webhook', 'Save'] : ['New webhook', 'Add webhook'];
  return (
    <FormDialog title={title} verb={verb} action={submit} onClose={onClose}>
      <TextField
        label="URL"
        hint={
          webhook
            ? 'A new URL ends a pause, and gets the events that are waiting.'
            : 'Each event is sent here as a signed POST.'
        }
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
        {!webhook && can(me, 'manageWebhooks') && (
          <OwnerField empty="Your own links" value={owner} onValue={setOwner} />
        )}
      </div>
    </FormDialog>
  );
}

export function NewWebhookDialog(props: { onCreated: (webhook: CreatedWebhook) => void; onClose: () => void }) {
  const { api } = useSession();
  /** By request, so that sending one again after its answer was lost makes no second webhook. */
  const idempotencyKeys = useMemo(() => new Map<string, string>(), []);
  async function create(fields: NewWebhook) {
    const key = idempotencyKeys.get(JSON.stringify(fields)) ?? crypto.randomUUID();
    idempotencyKeys.set(JSON.stringify(fields), key);
    props.onCreated(await api.createWebhook(fields, key));
  }
  return <WebhookDialog save={create} onClose={props.onClose} />;
}

/** Sends only what was edited, so that it overwrites no colleague's change to another field. */
export function EditWebhookDialog(props: { webhook: Webhook; onSaved: (now: Webhook) => void; onClose: () => void }) {
  const { api } = useSession();
  const { webhook, onSaved, onClose } = props;
  const save: Props['save'] = async ({ url, events, tag }) => {
    const edits = {
      ...(url !== webhook.url && { url }),
      ...(events.toSorted().join() !== webhook.events.toSorted().join() && { events }),
      ...(tag !== webhook.tag && { tag }),
    };
    if (Object.keys(edits).length > 0) onSaved(await api.editWebhook(webhook.id, edits));
  };
  return <WebhookDialog webhook={webhook} save={save} onClose={onClose} />;
}
