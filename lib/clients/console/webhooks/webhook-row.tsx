import { useQuery } from '@tanstack/preact-query';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import type { CreatedWebhook, Delivery, Webhook } from '../../../../lambdas/api/types.js';
import { can } from '../../../../lambdas/contract/permissions.js';
import { nameHolder } from '../../sdk/webhooks.js';
import { describeError } from '../api/error-text.js';
import { Button } from '../controls/button.js';
import { LongText } from '../controls/long-text.js';
import { toast } from '../controls/toast.js';
import type { OpenDialog } from '../controls/use-dialog.js';
import { useRefocus } from '../controls/use-refocus.js';
import { formatDate } from '../format.js';
import { Problem } from '../loading/states.js';
import { useSubmit } from '../loading/use-submit.js';
import { useSession } from '../session/session.js';
import { DeliveryLog, describeOutcome } from './delivery-log.js';
import { deliveriesQuery, replaceWebhook } from './queries.js';
import { ReplayDialog } from './replay-dialog.js';
import { StatusBadge, StatusNotice } from './status-notice.js';
import { eventLabels, RemoveDialog, RotateDialog, WebhookDialog } from './webhook-dialogs.js';

interface Props {
  readonly webhook: Webhook;
  readonly open: OpenDialog;
  readonly onSecret: (webhook: CreatedWebhook) => void;
}

export function WebhookRow({ webhook, open, onSecret }: Props) {
  const { api, me } = useSession();
  const { id, url, events, tag, owner, status, created_at } = webhook;
  const [creator, urlSetter] = [nameHolder(webhook, 'created_by'), nameHolder(webhook, 'url_set_by')];
  const urlId = useId();
  const [row, refocus] = useRefocus<HTMLLIElement>();
  const [tested, setTested] = useState<Delivery>();
  const [showsLog, setShowsLog] = useState(false);
  const log = useQuery({ ...deliveriesQuery(api, id), enabled: showsLog });

  const test = useSubmit(async () => {
    setTested(undefined);
    setTested(await api.testWebhook(id));
    void log.refetch();
  }, 'Sending the test');
  const resume = useSubmit(async () => {
    const resumed = await api.resumeWebhook(id);
    toast(
      resumed.status === 'active' ? 'Resumed. The waiting events are being sent.' : `The webhook is ${resumed.status}.`,
    );
    refocus('.actions button');
    setTested(undefined);
    replaceWebhook(api, id, resumed);
  }, 'Resuming the webhook');
  const error = resume.error ?? test.error;
  // A removed row hands the keyboard's focus to the page.
  useLayoutEffect(() => {
    const element = row.current;
    return () => {
      if (element?.contains(document.activeElement)) element.closest('main')?.focus({ preventScroll: true });
    };
  }, []);

  return (
    <li class="row webhook" ref={row}>
      <div class="row-text">
        <div class="line">
          <span class="strong" id={urlId}>
            <LongText text={url} />
          </span>
          <StatusBadge status={status} latest={showsLog || tested ? log.data?.[0] : undefined} />
        </div>
        <div class="line muted">
          <span>
            {events.map((event) => eventLabels[event]).join(', ')} · Added {formatDate(created_at)} by{' '}
            <bdi>{creator ?? 'someone unknown'}</bdi>
            {urlSetter !== creator && (
              <>
                {' · '}URL set by <bdi>{urlSetter}</bdi>
              </>
            )}
          </span>
          {can(me, 'manageWebhooks') && (
            <span class="chip owner">
              <bdi class="clip">{owner}</bdi>
            </span>
          )}
          {tag && (
            <span class="chip">
              <span class="clip">
                Tag: <bdi>{tag}</bdi>
              </span>
            </span>
          )}
        </div>
      </div>
      <div class="actions" role="group" aria-labelledby={urlId}>
        <Button icon="send" label="Send a test" busy={test.isPending} onClick={test.run} />
        <button type="button" aria-expanded={showsLog} onClick={() => setShowsLog(!showsLog)}>
          Log
        </button>
        {events.includes('link.clicked') && status !== 'paused' && (
          <Button label="Replay clicks" onClick={() => open(<ReplayDialog webhook={webhook} />)} />
        )}
        <Button label="Edit" onClick={() => open(<WebhookDialog webhook={webhook} />)} />
        <Button label="New secret" onClick={() => open(<RotateDialog webhook={webhook} onSecret={onSecret} />)} />
        <Button label="Remove" class="danger" onClick={() => open(<RemoveDialog webhook={webhook} />)} />
      </div>
      <StatusNotice webhook={webhook}>
        <Button icon="play" label="Resume" busy={resume.isPending} onClick={resume.run} />
      </StatusNotice>
      {error && <Problem message={describeError(error)} />}
      <div role="status">
        {tested && (
          <p class={tested.succeeded ? 'notice active' : 'notice blocked'}>
            The test {tested.succeeded ? 'was delivered' : 'failed'}: <bdi>{describeOutcome(tested)}</bdi>
          </p>
        )}
      </div>
      {showsLog && <DeliveryLog log={log} />}
    </li>
  );
}
