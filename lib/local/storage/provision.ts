import type { DescribeTableOutput } from '@aws-sdk/client-dynamodb';
import type { DescribeStreamSummaryOutput } from '@aws-sdk/client-kinesis';
import { until } from '../background.js';
import type { StreamPlan, TablePlan } from '../blueprint.js';
import { ignoreError, type StorageCall } from './client.js';

const existing = ignoreError('ResourceInUseException');

export async function provideTable(call: StorageCall, { definition }: TablePlan): Promise<void> {
  const { TableName = '' } = definition;
  await call('CreateTable', definition).catch(existing);
  await active(TableName, async () => {
    return (await call<DescribeTableOutput>('DescribeTable', { TableName })).Table?.TableStatus;
  });
}

export async function provideStream(call: StorageCall, { name: StreamName, shards }: StreamPlan): Promise<void> {
  await call('CreateStream', { StreamName, ShardCount: shards }).catch(existing);
  await active(StreamName, async () => {
    const output = await call<DescribeStreamSummaryOutput>('DescribeStreamSummary', { StreamName });
    return output.StreamDescriptionSummary?.StreamStatus;
  });
}

async function active(name: string, status: () => Promise<string | undefined>): Promise<void> {
  if (!(await until(async () => (await status()) === 'ACTIVE', 20_000)))
    throw new Error(`${name} did not turn active.`);
}
