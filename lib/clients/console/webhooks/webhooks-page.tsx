import { useQuery } from '@tanstack/preact-query';
import type { CreatedWebhook, Webhook } from '../../../../lambdas/api/types.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import { webhookLimits } from '../../../../lambdas/contract/webhooks.js';
import { Button } from '../controls/button.js';
import { Confirm } from '../controls/dialog.js';
import { LongText } from '../controls/long-text.js';
import { SecretDialog } from '../controls/secret-dialog.js';
import { toastFailure } from '../controls/toast.js';
import { useDialog } from '../controls/use-dialog.js';
import { useMounted } from '../controls/use-mounted.js';
import { Answer, Empty } from '../loading/states.js';
import { useSession } from '../session/session.js';
import { PageHead } from '../shell/page.js';
import { replaceWebhook, webhooksQuery } from './queries.js';
import { WebhookDialog } from './webhook-dialog.js';
import { WebhookRow } from './webhook-row.js';

const newestFirst = (a: Webhook, b: Webhook) => b.created_at.localeCompare(a.created_at);

export function WebhooksPage() {
  const { api, me } = useSession();
  const [dialog, open] = useDialog();
  const list = useQuery(webhooksQuery(api, me));
  const mounted = useMounted();

  function reveal({ secret, ...webhook }: CreatedWebhook) {
    if (!mounted.current) {
      toastFailure('You left before the webhook’s secret could be shown. Press its “New secret” for another.');
      return;
    }
    replaceWebhook(api, webhook.id, webhook);
    open((close) => (
      <SecretDialog title="Copy the secret now" secret={secret} onClose={close}>
        Your endpoint needs it to verify each request’s signature, with any Standard Webhooks library.
      </SecretDialog>
    ));
  }
  const add = () => open((close) => <WebhookDialog onCreated={reveal} onClose={close} />);
  const edit = (webhook: Webhook) => open((close) => <WebhookDialog webhook={webhook} onClose={close} />);
  const rotate = ({ id, url }: Webhook) =>
    open((close) => (
      <Confirm
        title="Replace this webhook’s secret?"
        verb="Replace"
        action={() => api.rotateWebhookSecret(id).then(reveal)}
        onClose={close}
      >
        <LongText class="strong" text={url} />
        <br />
        Requests are signed with both secrets for {webhookLimits.rotationHours} hours. Give your endpoint the new one in
        that time.
      </Confirm>
    ));
  const remove = ({ id, url }: Webhook) =>
    open((close) => (
      <Confirm
        title="Remove this webhook?"
        verb="Remove"
        danger
        action={() => api.deleteWebhook(id).then(() => replaceWebhook(api, id))}
        onClose={close}
      >
        <LongText class="strong" text={url} />
        <br />
        It will get no more events, not even those that are waiting. Its secret and its log are removed too.
      </Confirm>
    ));

  return (
    <>
      <PageHead title="Webhooks" lead="Tell another system when a link is clicked or changed.">
        <Button icon="plus" label="New webhook" class="primary" onClick={add} />
      </PageHead>
      <section class="card" aria-label="List of webhooks">
        <Answer query={list}>
          {(webhooks) =>
            webhooks.length === 0 ? (
              <Empty icon="send" title="No webhooks yet">
                Add one to send clicks to a CRM, a chat or your own code. Links and their stats work without any.
              </Empty>
            ) : (
              <ul class="rows">
                {webhooks.toSorted(newestFirst).map((webhook) => (
                  <WebhookRow
                    key={webhook.id}
                    webhook={webhook}
                    showOwner={can(me, 'manageWebhooks')}
                    onEdit={() => edit(webhook)}
                    onRotate={() => rotate(webhook)}
                    onRemove={() => remove(webhook)}
                  />
                ))}
              </ul>
            )
          }
        </Answer>
      </section>
      {dialog}
    </>
  );
}
