import { describe, expect, test } from '@jest/globals';
import { synthesise } from './app.js';
import { everyResource, EVERYTHING, only, resources, SMALLEST } from './templates.js';

const stacks = synthesise();
const full = synthesise(EVERYTHING);
const small = synthesise(SMALLEST);

describe('logical ids', () => {
  // A new id replaces the resource: links or counts are left behind, a key changes, or the cloudfront.net name does.
  const PINNED = {
    Data: {
      Links5AE26E87: 'AWS::DynamoDB::GlobalTable',
      Clicks81B5095A: 'AWS::DynamoDB::GlobalTable',
      Control42E771B2: 'AWS::DynamoDB::GlobalTable',
      ClickStream126342BE: 'AWS::Kinesis::Stream',
      VisitorSalt5A82468A: 'AWS::SecretsManager::Secret',
      WebhookEventsQueue33F2376E: 'AWS::SQS::Queue',
      Alarms04B5A0BF: 'AWS::SNS::Topic',
    },
    Service: {
      EdgeDistribution0060737B: 'AWS::CloudFront::Distribution',
      OriginHttpApi801D51DB: 'AWS::ApiGatewayV2::Api',
      AdminKeyC19094DA: 'AWS::SecretsManager::Secret',
      OriginSecret18B30BE7E: 'AWS::SecretsManager::Secret',
      WorkPurgesQueueB53DD80D: 'AWS::SQS::Queue',
      WorkRescansQueueC4A006EB: 'AWS::SQS::Queue',
      JobsStepsQueue245D45B2: 'AWS::SQS::Queue',
      WebhooksRetriesQueue9C90856B: 'AWS::SQS::Queue',
      // These have names, so a replacement would clash with the original.
      ClickLogConfigD4052EF8: 'AWS::CloudFront::RealtimeLogConfig',
      EdgeCachePolicy32B47291: 'AWS::CloudFront::CachePolicy',
      EdgeRequestPolicy1F7FDFEB: 'AWS::CloudFront::OriginRequestPolicy',
    },
    Analytics: { FailedBatches983C92EC: 'AWS::S3::Bucket' },
  };

  test.each(Object.keys(PINNED))('of the %s stack are the same whatever the settings', (part) => {
    for (const mix of [stacks, full, small]) {
      expect(Object.fromEntries(resources(mix[part]).map(({ id, Type }) => [id, Type]))).toMatchObject(PINNED[part]);
    }
  });
});

test("the tables' keys, whose change would replace them, stay as they are", () => {
  const keys = ({ KeySchema }) => KeySchema.map(({ AttributeName }) => AttributeName);
  const [links, clicks, control] = resources(stacks.Data, 'DynamoDB::GlobalTable').map((table) => table.Properties);
  expect([links, clicks, control, ...links.GlobalSecondaryIndexes].map(keys)).toEqual([
    ['code'],
    ['code', 'period'],
    ['pk', 'sk'],
    ['owner', 'created_at'],
  ]);
});

test('data is safe by default', () => {
  expect(stacks.Data.properties.terminationProtection).toBe(true);
  for (const table of resources(stacks.Data, 'DynamoDB::GlobalTable')) {
    expect(table).toMatchObject({
      DeletionPolicy: 'Retain',
      UpdateReplacePolicy: 'Retain',
      Properties: {
        BillingMode: 'PAY_PER_REQUEST',
        TimeToLiveSpecification: { AttributeName: 'ttl', Enabled: true },
        Replicas: [
          { DeletionProtectionEnabled: true, PointInTimeRecoverySpecification: { PointInTimeRecoveryEnabled: true } },
        ],
      },
    });
  }
  expect(only(stacks.Data, 'Kinesis::Stream').DeletionPolicy).toBe('RetainExceptOnCreate');
  expect(only(stacks.Data, 'SecretsManager::Secret').DeletionPolicy).toBe('RetainExceptOnCreate');
});

test('secrets keep their options, whose change would generate new values', () => {
  const options = everyResource(stacks, 'SecretsManager::Secret').map((one) => one.Properties.GenerateSecretString);
  expect(options).toEqual(Array(3).fill({ ExcludePunctuation: true, PasswordLength: 40 }));
});

test('a throw-away deployment retains and protects nothing', () => {
  expect(everyResource(small).filter(({ DeletionPolicy = 'Delete' }) => DeletionPolicy !== 'Delete')).toEqual([]);
  expect(JSON.stringify(small)).not.toMatch(/(DeletionProtectionEnabled|terminationProtection)":true/);
  expect(resources(small.Analytics).map(({ Type }) => Type)).toContain('Custom::S3AutoDeleteObjects');
});

test('the stream is on demand unless shards are given', () => {
  expect(only(stacks.Data, 'Kinesis::Stream').Properties.StreamModeDetails).toEqual({ StreamMode: 'ON_DEMAND' });
  expect(only(full.Data, 'Kinesis::Stream').Properties).toMatchObject({
    StreamModeDetails: { StreamMode: 'PROVISIONED' },
    ShardCount: 6,
    RetentionPeriodHours: 168,
  });
});

test('adopted tables take the place of the own ones everywhere, and no export in use is dropped', () => {
  expect(JSON.stringify([full.Service, full.Analytics])).not.toMatch(/ExportsOutputRef(Links|Clicks|Control)/);
  const exported = ({ template }) => Object.keys(template.Outputs).sort();
  expect(exported(full.Data)).toEqual(expect.arrayContaining(exported(stacks.Data)));
  expect(full.Data.template.Outputs.ControlTable.Value).toBe('control-restored');
});
