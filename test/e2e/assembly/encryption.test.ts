// The key as cdk.json names it, while it is being changed.
import { expect, test } from '@jest/globals';
import { Stack } from 'aws-cdk-lib';
import { listKeyStatements } from '../../../lib/cdk/constructs/key-policy.js';
import { everyResource, useStacks } from '../../lib/cdk/templates.js';
import { allows } from './access.js';
import { checkConnections } from './connections.js';
import { Deployment, formatArn } from './deployment.js';
import { listKeyProblems } from './encryption.js';

const nameKeys = (region) => ({
  encryptionKeyArn: formatArn('kms', 'key/old', region),
  standbyKeyArn: formatArn('kms', 'key/new', region),
});
const stacks = useStacks({
  ...nameKeys('us-east-1'),
  env: { region: 'us-east-1' },
  clickExport: true,
  replicaRegions: [{ region: 'eu-west-1', ...nameKeys('eu-west-1') }],
});

const deploy = (some) => new Deployment(some, 'links.example');

/** The data has moved to `key`, and the roles are as they were. */
function moveData(key) {
  const moved = structuredClone(stacks);
  for (const resource of Object.values(moved).flatMap(({ template }) => Object.values(template.Resources))) {
    if (resource.Type === 'AWS::IAM::Policy' || !resource.Properties) continue;
    resource.Properties = JSON.parse(JSON.stringify(resource.Properties).replaceAll('key/old', key));
  }
  return moved;
}

test('the roles can use the key and the standby key, and no other', () => {
  checkConnections(deploy(stacks));
  checkConnections(deploy(moveData('key/new')));
  expect(() => checkConnections(deploy(moveData('key/other')))).toThrow(/RedirectRole.* may not kms:Decrypt/);
});

// With the standby key, because the CDK's event sources add grants of their own for the key in use.
test("the check goes red without any one of a role's grants on the key", () => {
  const moved = moveData('key/new');
  const readService = ({ Condition }) => Condition?.StringLike?.['kms:ViaService'];
  const tried = [];
  for (const { id, Properties } of everyResource(moved, 'IAM::Policy')) {
    const { Statement: all } = Properties.PolicyDocument;
    for (const service of new Set(all.map(readService).filter(Boolean))) {
      Properties.PolicyDocument.Statement = all.filter((statement) => readService(statement) !== service);
      const name = `${id.replace(/Role.*/, '')} ${service.replace('.amazonaws.com', '')}`;
      expect([name, listKeyProblems(deploy(moved)).length > 0]).toEqual([name, true]);
      tried.push(name);
    }
    Properties.PolicyDocument.Statement = all;
  }
  expect(tried).toEqual(
    expect.arrayContaining([
      ...['ClickLog kinesis.us-east-1', 'Aggregate kinesis.us-east-1', 'Aggregate s3.us-east-1'],
      ...['Cache dynamodb.*', 'Redirect dynamodb.*', 'Api secretsmanager.us-east-1'],
      ...['Api sqs.us-east-1', 'WorkPurge sqs.us-east-1', 'Jobs sqs.us-east-1', 'WebhooksDeliver logs.us-east-1'],
    ]),
  );
});

test("the key's own policy lets DynamoDB, and no other service, use it from another region", () => {
  const [forAccount] = listKeyStatements(new Stack(undefined, 'Data', { env: { region: 'us-east-1' } }), 'Links');
  const grants = [{ effect: 'Allow', action: 'kms:Decrypt', resource: '*', condition: forAccount.conditions }];
  const mayUse = (service) =>
    allows(grants, { action: 'kms:Decrypt', resource: 'key', viaService: `${service}.amazonaws.com` });
  expect(['dynamodb.eu-west-1', 'sqs.us-east-1', 'sqs.eu-west-1'].map(mayUse)).toEqual([true, true, false]);
});
