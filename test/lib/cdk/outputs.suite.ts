import { readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { exportColumns } from '../../../lambdas/contract/click-export.js';
import { synthesise } from './app.js';
import { EVERYTHING, only, resources } from './templates.js';

const stacks = synthesise();
const full = synthesise(EVERYTHING);
const exporting = synthesise({ clickExport: true, retentionDays: 30 });

const listStatements = (stack, role) => only(stack, 'IAM::Policy', `${role}Role`).Properties.PolicyDocument.Statement;

describe('webhooks', () => {
  test('reach only the public network', () => expect(JSON.stringify([stacks, full])).not.toContain('WEBHOOK_NETWORK'));

  test('have two queues, which each run two functions at most and outlast their timeout', () => {
    const { Timeout } = only(stacks.Service, 'Lambda::Function', 'WebhooksDeliver').Properties;
    const mappings = resources(stacks.Service, 'Lambda::EventSourceMapping').filter(({ id }) => /^Webhooks/.test(id));
    const expected = { FunctionResponseTypes: ['ReportBatchItemFailures'], ScalingConfig: { MaximumConcurrency: 2 } };
    expect(mappings.map(({ Properties }) => Properties)).toMatchObject([expected, expected]);
    const queues = [
      only(stacks.Data, 'SQS::Queue', 'WebhookEventsQueue'),
      only(stacks.Service, 'SQS::Queue', 'WebhooksRetriesQueue'),
    ];
    for (const { Properties } of queues) expect(Properties.VisibilityTimeout).toBeGreaterThan(Timeout);
  });

  test.each([
    ['Service', 'WebhooksDeliver', ['backlog#*', 'deliveries#*', 'outbox', 'webhook']],
    ['Analytics', 'Aggregate', ['subscriptions']],
  ])("give %s's %s only its own part of the control table", (stack, role, partitions) => {
    const onControl = listStatements(stacks[stack], role).filter((one) => JSON.stringify(one).includes('RefControl'));
    const allowed = onControl.flatMap(
      ({ Condition }) => Condition?.['ForAllValues:StringLike']['dynamodb:LeadingKeys'],
    );
    expect(allowed.sort()).toEqual(partitions);
  });

  test('leave the analytics stack free to be destroyed alone, as a restore needs', () => {
    expect(Object.values(full.Analytics.template.Outputs).filter(({ Export }) => Export)).toEqual([]);
  });
});

describe('the export', () => {
  test('is not there unless it is asked for, and changes only the aggregator', () => {
    expect(Object.keys(stacks).sort()).toEqual(['Analytics', 'Data', 'Service']);
    expect(JSON.stringify(stacks)).not.toMatch(/EXPORT_BUCKET|Shortlink-Export/);
    expect(exporting.Data.template).toEqual(stacks.Data.template);
    expect(exporting.Analytics.dependencies).toContain(exporting.Export.id);
  });

  test('keeps its bucket whatever the settings, and its files for the retention', () => {
    const describeBucket = ({ Export }) => {
      const { id, DeletionPolicy, UpdateReplacePolicy, Properties } = only(Export, 'S3::Bucket');
      return [id, DeletionPolicy, UpdateReplacePolicy, Properties.LifecycleConfiguration.Rules[0].ExpirationInDays];
    };
    expect([full, exporting].map(describeBucket)).toEqual(
      [400, 30].map((days) => ['Files8E6940B8', 'RetainExceptOnCreate', 'Retain', days]),
    );
  });

  test('has a table whose partitions outlast the files, in a database with a name that Athena takes', () => {
    expect(only(exporting.Export, 'Glue::Table').Properties.TableInput.Parameters).toMatchObject({
      'projection.enabled': 'true',
      'projection.day.range': 'NOW-38DAYS,NOW',
    });
    expect(only(full.Export, 'Glue::Database').Properties.DatabaseInput.Name).toBe('a_name_of_24_characters1');
  });

  test('has each of its columns in the docs', () => {
    const docs = readFileSync(new URL('../../../docs/click-export.md', import.meta.url), 'utf8');
    const rows = Array.from(docs.matchAll(/^\| `(\w+)` +\| `(\S+)`/gm), ([, name, type]) => [name, type]);
    expect(Object.fromEntries(rows)).toEqual({ ...exportColumns, day: 'string' });
  });
});
