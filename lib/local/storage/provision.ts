import type { DescribeTableOutput } from '@aws-sdk/client-dynamodb';
import type { DescribeStreamSummaryOutput } from '@aws-sdk/client-kinesis';
import { until } from '../background.js';
import type { StreamPlan, TablePlan } from '../blueprint.js';
import { ignoreError, type StorageCall } from './client.js';

const existing = ignoreError('ResourceInUseException');

export async function provideTable(call: StorageCall, { definition }: TablePlan): Promise<void> {
  const { TableName = '' } = definition;
  await call('CreateTable', definition).catch(existing);
  const describe = () => call<DescribeTableOutput>('DescribeTable', { TableName });
  await active(TableName, async () => (await describe()).Table?.TableStatus);
}

export async function provideStream(call: StorageCall, { name: StreamName, shards }: StreamPlan): Promise<void> {
  await call('CreateStream', { StreamName, ShardCount: shards }).catch(existing);
  const describe = () => call<DescribeStreamSummaryOutput>('DescribeStreamSummary', { StreamName });
  await active(StreamName, async () => (await describe()).StreamDescriptionSummary?.StreamStatus);
}

async function active(name: string, status: () => Promise<string | undefined>): Promise<void> {
  if (!(await until(async () => (await status()) === 'ACTIVE', 20_000)))
    throw new Error(`${name} did not turn active.`);
}
