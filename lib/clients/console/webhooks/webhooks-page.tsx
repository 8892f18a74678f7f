import { useQuery } from '@tanstack/preact-query';
import type { CreatedWebhook, Webhook } from '../../../../lambdas/api/types.js';
import { Button } from '../controls/button.js';
import { SecretDialog } from '../controls/secret-dialog.js';
import { toastFailure } from '../controls/toast.js';
import { useDialog } from '../controls/use-dialog.js';
import { useMounted } from '../controls/use-mounted.js';
import { Answer, Empty } from '../loading/states.js';
import { useSession } from '../session/session.js';
import { PageHead } from '../shell/page.js';
import { replaceWebhook, webhooksQuery } from './queries.js';
import { WebhookDialog } from './webhook-dialogs.js';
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
    open(
      <SecretDialog title="Copy the secret now" secret={secret}>
        Your endpoint needs it to verify each request’s signature, with any Standard Webhooks library.
      </SecretDialog>,
    );
  }
  const add = () => open(<WebhookDialog onCreated={reveal} />);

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
                  <WebhookRow key={webhook.id} webhook={webhook} open={open} onSecret={reveal} />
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
