import { useId, useLayoutEffect, useState } from 'preact/hooks';
import type { Delivery, Webhook } from '../../../../lambdas/api/types.js';
import { nameHolder } from '../../sdk/webhooks.js';
import { Button } from '../controls/button.js';
import { LongText } from '../controls/long-text.js';
import { toast } from '../controls/toast.js';
import { useRefocus } from '../controls/use-refocus.js';
import { capitalised, formatDate } from '../format.js';
import { Problem } from '../loading/states.js';
import { useAction } from '../loading/use-action.js';
import { useSession } from '../session/session.js';
import { DeliveryLog, describeOutcome } from './delivery-log.js';
import { eventLabels } from './events.js';
import { StatusNotice, statusColours } from './status-notice.js';

interface Props {
  readonly webhook: Webhook;
  readonly showOwner: boolean;
  /** Gets the webhook as it is now, if the service has told. */
  readonly onChange: (webhook?: Webhook) => void;
  readonly onEdit: () => void;
  readonly onRotate: () => void;
  readonly onRemove: () => void;
}

export function WebhookRow({ webhook, showOwner, onChange, onEdit, onRotate, onRemove }: Props) {
  const { api } = useSession();
  const { id, url, events, tag, owner, status, created_at } = webhook;
  const [creator, urlSetter] = [nameHolder(webhook, 'created_by'), nameHolder(webhook, 'url_set_by')];
  const urlId = useId();
  const [row, refocus] = useRefocus<HTMLLIElement>();
  const [tested, setTested] = useState<Delivery>();
  const [showsLog, setShowsLog] = useState(false);

  const test = useAction(async () => {
    setTested(undefined);
    setTested(await api.testWebhook(id));
    onChange();
  }, 'Sending the test');
  const resume = useAction(async () => {
    const resumed = await api.resumeWebhook(id);
    toast(
      resumed.status === 'active' ? 'Resumed. The waiting events are being sent.' : `The webhook is ${resumed.status}.`,
    );
    refocus('.actions button');
    onChange(resumed);
  }, 'Resuming the webhook');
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
          <span class={`badge ${statusColours[status]}`}>{capitalised(status)}</span>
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
          {showOwner && (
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
        <Button icon="send" label="Send a test" busy={test.busy} onClick={test.run} />
        <button type="button" aria-expanded={showsLog} onClick={() => setShowsLog(!showsLog)}>
          Log
        </button>
        <button type="button" onClick={onEdit}>
          Edit
        </button>
        <button type="button" onClick={onRotate}>
          New secret
        </button>
        <button type="button" class="danger" onClick={onRemove}>
          Remove
        </button>
      </div>
      <StatusNotice webhook={webhook}>
        <Button icon="play" label="Resume" busy={resume.busy} onClick={resume.run} />
      </StatusNotice>
      <Problem message={(resume.error ?? test.error)?.message} />
      <div role="status">
        {tested && (
          <p class={tested.succeeded ? 'notice active' : 'notice blocked'}>
            The test {tested.succeeded ? 'was delivered' : 'failed'}: <bdi>{describeOutcome(tested)}</bdi>
          </p>
        )}
      </div>
      {showsLog && <DeliveryLog id={id} lastTest={tested} />}
    </li>
  );
}
