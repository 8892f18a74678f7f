import middy from '@middy/core';
import type { KinesisStreamEvent } from 'aws-lambda';
import { parseBatch } from '../core/clicks/batch.js';
import { groupClicks } from '../core/clicks/groups.js';
import { ClickRecorder } from '../core/clicks/recorder.js';
import { config, readEnv, requireEnv } from '../core/platform/config.js';
import { createDynamoClient, Table } from '../core/platform/table.js';
import { countMetric, logger, withLogContext } from '../core/platform/telemetry.js';
import { withDeadline } from '../core/platform/timeout.js';
import { attributeClicks, readClickedLinks } from './attribution.js';
import { describeBatch } from './events.js';
import { sendClicks } from './outputs.js';
import { markRepeatedUnlocks } from './unlocks.js';

const salt = requireEnv('visitorSalt');
const domains = config.domains.map(({ name }) => name);
const client = createDynamoClient();
const linksTable = new Table(client, requireEnv('linksTable'));
const clicksTable = new Table(client, requireEnv('clicksTable'));
const recorder = new ClickRecorder(clicksTable, { retentionDays: config.retentionDays, salt });

/** Any error fails the whole batch, which Lambda then delivers again. The checkpoints keep that from counting twice. */
const aggregate = middy<KinesisStreamEvent>()
  .onError(({ error, event }) => {
    logger.error('The batch will be delivered again.', { error, first: event.Records[0]?.eventID });
  })
  .handler(async ({ Records }) => {
    const firstSequence = Records[0]?.kinesis.sequenceNumber;
    if (firstSequence === undefined) return;
    const { shard, unreadable, edgeFailures, ...batch } = parseBatch(Records, salt, domains);
    const links = await readClickedLinks(linksTable, batch.clicks);
    const clicks = attributeClicks(batch.clicks, links);
    await markRepeatedUnlocks(clicksTable, clicks);
    await recorder.record(groupClicks(shard, clicks));
    const counted = describeBatch({ shard, firstSequence, clicks, links }, readEnv('defaultDomain'));
    await sendClicks(counted);
    countMetric('SkippedRecord', unreadable);
    countMetric('EdgeFunctionFailed', edgeFailures);
  });

export const handler = withLogContext(() => 'aggregate', withDeadline(aggregate));
