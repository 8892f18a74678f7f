import { useState } from 'preact/hooks';
import type { Replay, ReplayedPage, Webhook } from '../../../../lambdas/api/types.js';
import { hasErrorCode } from '../../sdk/errors.js';
import { replayClicks } from '../../sdk/replay.js';
import { sleep } from '../../sdk/sleep.js';
import { useFields } from '../controls/bind-field.js';
import { FormDialog } from '../controls/dialog.js';
import { TextField } from '../controls/fields.js';
import { LongText } from '../controls/long-text.js';
import { toast, toastFailure } from '../controls/toast.js';
import { useMounted } from '../controls/use-mounted.js';
import { formatTime, pluralise, viewerZone, viewerZoneName, wallClock } from '../format.js';
import { useSession } from '../session/session.js';

export function ReplayDialog({ webhook }: { webhook: Webhook }) {
  const { api } = useSession();
  const today = wallClock(new Date()).slice(0, 10);
  const [period, bind] = useFields({ from: today, to: today });
  const [queued, setQueued] = useState<number>();
  const mounted = useMounted();

  /** The service paces a long replay with its rate limit. */
  async function replayPage(id: string, body: Replay): Promise<ReplayedPage> {
    while (mounted.current) {
      try {
        return await api.replayPage(id, body);
      } catch (error) {
        if (!hasErrorCode(error, 'rate_limited')) throw error;
        await sleep((error.body.retry_after ?? 1) * 1000);
      }
    }
    throw new Error('The dialog was closed before all of the clicks were queued.');
  }

  async function replay() {
    setQueued(undefined);
    const count = (clicks: number) => setQueued((sum = 0) => sum + clicks);
    const { clicks, complete_from } = await replayClicks(
      { replayPage },
      webhook.id,
      { ...period, tz: viewerZone },
      count,
    );
    const outcome = clicks > 0 ? `Sending ${pluralise(clicks, 'click')} again.` : 'This period has no clicks to send.';
    if (complete_from) toastFailure(`${outcome} Clicks from before ${formatTime(complete_from)} are not kept.`);
    else toast(outcome);
  }

  const day = { type: 'date', required: true, max: today } as const;
  return (
    <FormDialog title="Replay clicks" verb="Send again" action={replay}>
      <p>
        <LongText class="strong" text={webhook.url} />
        <br />
        It gets these days’ clicks again. Each has the id that it had before, so your endpoint can skip those that it
        has.
      </p>
      <div class="fields">
        <TextField {...day} label="From" hint={viewerZoneName} {...bind('from')} />
        <TextField {...day} label="To" hint="This day is included." {...bind('to')} />
      </div>
      <p class="hint" role="status">
        {queued !== undefined && `${pluralise(queued, 'click')} queued so far. `}
        Keep this dialog open until all are queued.
      </p>
    </FormDialog>
  );
}
