import { randomUUID } from 'node:crypto';
import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import { webhookEvents, webhookLimits, type WebhookEvent } from '../../../../lambdas/contract/webhooks.js';
import { replayClicks } from '../../sdk/replay.js';
import { exitCodes, usageError } from '../terminal/errors.js';
import { withProgress } from '../terminal/progress.js';
import { formatMinute } from '../terminal/table.js';
import { pluralise, quote } from '../terminal/text.js';
import { formatDeliveries, formatTest, formatWebhooks } from '../format-webhook.js';
import type { Session } from '../session.js';
import { limitToLast, parsePeriod } from '../stats/period.js';
import { examples, notBlank } from './arguments.js';

interface Options {
  readonly url?: string;
  readonly event?: WebhookEvent[];
  /** `false` comes from `--no-tag`. */
  readonly tag?: string | false;
}

interface Period {
  readonly last?: number;
  readonly from?: string;
  readonly to?: string;
  readonly tz?: string;
}

const EVENTS = webhookEvents.join(', ');

/** One or several, with or without their `link.`. */
function parseEvents(text: string, earlier: readonly WebhookEvent[] = []): WebhookEvent[] {
  const events = (text.toLowerCase().match(/[^\s,]+/g) ?? ['']).map((name) => {
    const event = webhookEvents.find((known) => known === name || known === `link.${name}`);
    if (!event) throw new InvalidArgumentError(`${quote(name)} is not one of ${EVENTS}.`);
    return event;
  });
  return [...new Set([...earlier, ...events])];
}

function parseId(text: string): string {
  if (/^[\w-]+$/.test(text.trim())) return text.trim();
  throw new InvalidArgumentError('It must be an id from "shortlink webhooks list".');
}

async function replay(session: Session, id: string, { last, ...given }: Period): Promise<void> {
  const { from, to = new Date().toISOString(), tz } = last ? limitToLast(last, given) : given;
  if (from === undefined) throw usageError('Say which clicks to send, with --from or --last.');
  const replayed = await withProgress(session, 'Queued', undefined, (advance) =>
    replayClicks(session.connect(), id, { from, to, tz }, advance),
  );
  const { clicks, complete_from } = replayed;
  await session.show({ id, ...replayed }, [
    clicks > 0 ? `Queued ${pluralise(clicks, 'click')} for ${id}.` : `This period has no clicks for ${id}.`,
    ...(complete_from ? [`Clicks from before ${formatMinute(complete_from)} are not kept, and were not sent.`] : []),
  ]);
}

export function addWebhooks(program: Command, session: Session): void {
  const webhooks = program.command('webhooks').description('tell other systems of clicks and of changes to links');
  const addWithId = (name: string, description: string): Command =>
    webhooks
      .command(name)
      .description(description)
      .addArgument(new Argument('<id>', 'from "shortlink webhooks list"').argParser(parseId));

  webhooks
    .command('list', { isDefault: true })
    .description('print your webhooks, and why any is failing or paused')
    .option('--owner <name>', "another owner's, or '*' for everyone's (admins only)")
    .action(async ({ owner }: { owner?: string }) => {
      const list = await session.connect().listWebhooks(owner);
      await session.show(list.webhooks, formatWebhooks(list.webhooks));
    });

  webhooks
    .command('add')
    .description('add a webhook, and print just its secret')
    .argument('<url>', 'where to post the events')
    .requiredOption('-e, --event <events>', `one or more of ${EVENTS}`, parseEvents)
    .option('-t, --tag <tag>', 'only for links with this tag')
    .option('--owner <name>', "for this owner's links (admins only)")
    .addHelpText('after', examples('webhooks add https://crm.example/hook --event clicked,created --tag spring'))
    .action(
      async (url: string, { event: events, ...scope }: { event: WebhookEvent[]; tag?: string; owner?: string }) => {
        const added = await session.connect().createWebhook({ url, events, ...scope }, randomUUID());
        await session.show(added, [added.secret]);
        session.advise(`Webhook ${added.id} for ${added.owner}. Its secret is shown only this once.`);
      },
    );

  addWithId('edit', 'change a webhook; a new URL ends a pause, and gets the events that are waiting')
    .option('--url <url>', 'where to post the events')
    .option('-e, --event <events>', `in place of its events, one or more of ${EVENTS}`, parseEvents)
    .option('-t, --tag <tag>', 'only for links with this tag')
    .option('--no-tag', 'for all links')
    .addHelpText('after', examples('webhooks edit wh_3fa81c07d2b94e60a1b2 --url https://crm.example/hooks'))
    .action(async (id: string, { url, event: events, tag }: Options) => {
      if ([url, events, tag].every((value) => value === undefined)) {
        throw usageError('Say what to change, with --url, --event, --tag or --no-tag.');
      }
      const webhook = await session.connect().editWebhook(id, { url, events, tag: tag === false ? null : tag });
      await session.show(webhook, formatWebhooks([webhook]));
    });

  addWithId('rotate', "replace a webhook's secret, and print just the new one").action(async (id: string) => {
    const rotated = await session.connect().rotateWebhookSecret(id);
    await session.show(rotated, [rotated.secret]);
    session.advise(`It is shown only this once. The old secret works too for ${webhookLimits.rotationHours} hours.`);
  });

  addWithId('remove', 'remove a webhook').action(async (id: string) => {
    await session.connect().deleteWebhook(id);
    await session.show({ id, removed: true }, [`Removed ${id}.`]);
  });

  addWithId('test', 'send a sample event; the exit code is 1 if that fails').action(async (id: string) => {
    const delivery = await session.connect().testWebhook(id);
    await session.show(delivery, [formatTest(delivery)]);
    if (!delivery.succeeded) session.exitCode = exitCodes.failed;
  });

  addWithId('resume', 'end a pause, and send the events that are waiting').action(async (id: string) => {
    const webhook = await session.connect().resumeWebhook(id);
    await session.show(webhook, [`${id} is ${webhook.status}.`]);
  });

  addWithId('replay', "send a past period's clicks again, with the same ids")
    .addOption(
      new Option('--last <period>', 'days or weeks ending today, such as 7d or 2w')
        .argParser(parsePeriod)
        .conflicts('from'),
    )
    .option('--from <when>', 'the first day, or a time such as 2031-01-01T09:00+01:00', notBlank)
    .option('--to <when>', 'the last day, or a time (default: now)', notBlank)
    .option('--tz <zone>', 'the IANA time zone of those days (default: UTC)')
    .addHelpText('after', examples('webhooks replay wh_3fa81c07d2b94e60a1b2 --from 2031-03-01 --to 2031-03-04'))
    .action((id: string, period: Period) => replay(session, id, period));

  addWithId('deliveries', "print a webhook's latest attempts, newest first").action(async (id: string) => {
    const { deliveries } = await session.connect().listDeliveries(id);
    await session.show(deliveries, formatDeliveries(deliveries));
  });
}
