// What KMS would refuse. Every call that a role is granted on an encrypted resource is held against its grants on the key.
import { allows, listGrants, matches } from './access.js';
import { formatArn } from './deployment.js';

const [DECRYPT, GENERATE] = ['kms:Decrypt', 'kms:GenerateDataKey'];

/** What the wildcards in CloudWatch Logs' guide allow on a key. It lists no smaller set for the service or its callers. */
const FOR_LOGS = [
  ...['kms:Encrypt', DECRYPT, 'kms:ReEncryptFrom', 'kms:ReEncryptTo', 'kms:DescribeKey'],
  ...['', 'WithoutPlaintext', 'Pair', 'PairWithoutPlaintext'].map((ending) => GENERATE + ending),
];

/** What a caller needs on the key, from each service's guide. */
const NEEDS = {
  'dynamodb:GetItem': [DECRYPT],
  'dynamodb:BatchGetItem': [DECRYPT],
  'dynamodb:PutItem': [DECRYPT],
  'dynamodb:UpdateItem': [DECRYPT],
  'dynamodb:DeleteItem': [DECRYPT],
  'dynamodb:Query': [DECRYPT],
  'dynamodb:Scan': [DECRYPT],
  'kinesis:PutRecords': [GENERATE],
  'kinesis:GetRecords': [DECRYPT],
  'logs:PutLogEvents': FOR_LOGS,
  's3:PutObject': [GENERATE],
  'secretsmanager:GetSecretValue': [DECRYPT],
  'sqs:SendMessage': [GENERATE, DECRYPT],
  'sqs:ReceiveMessage': [DECRYPT],
};

const KEY_PROPERTIES = {
  'Kinesis::Stream': ({ StreamEncryption }) => StreamEncryption?.KeyId,
  'Logs::LogGroup': ({ KmsKeyId }) => KmsKeyId,
  'S3::Bucket': ({ BucketEncryption }) =>
    BucketEncryption?.ServerSideEncryptionConfiguration[0].ServerSideEncryptionByDefault.KMSMasterKeyID,
  'SecretsManager::Secret': ({ KmsKeyId }) => KmsKeyId,
  'SNS::Topic': ({ KmsMasterKeyId }) => KmsMasterKeyId,
  'SQS::Queue': ({ KmsMasterKeyId }) => KmsMasterKeyId,
  'Lambda::Function': ({ KmsKeyArn }) => KmsKeyArn,
};

/**
 * Every resource that stores data, as `{ type, arn, region, key }`. A table counts once for each region,
 * and DynamoDB may use each one's key from all the regions in `usedFrom`.
 */
export function listStores(deployment) {
  const tables = deployment.all('DynamoDB::GlobalTable').flatMap(({ type, name, properties }) =>
    properties.Replicas.map(({ Region: region, SSESpecification }) => ({
      ...{ type, region, key: SSESpecification?.KMSMasterKeyId },
      usedFrom: properties.Replicas.map(({ Region }) => Region),
      arn: formatArn('dynamodb', `table/${name}`, region),
    })),
  );
  const others = Object.entries(KEY_PROPERTIES).flatMap(([kind, readKey]) =>
    deployment
      .all(kind)
      .map(({ type, region, Arn, Ref, properties }) => ({ type, region, arn: Arn ?? Ref, key: readKey(properties) })),
  );
  return [...tables, ...others];
}

function listRoleProblems(deployment, role, stores) {
  const grants = listGrants(deployment, role);
  return Object.entries(NEEDS).flatMap(([call, actions]) => {
    const granted = grants.filter(({ action }) => matches(action, call)).map(({ resource }) => resource);
    const reached = stores.filter(({ arn }) => granted.some((one) => matches(one, arn) || one.startsWith(`${arn}/`)));
    return reached.flatMap(({ arn, region, key, usedFrom = [region] }) => {
      const services = usedFrom.map((one) => `${call.split(':')[0]}.${one}.amazonaws.com`);
      const isAllowed = (action) =>
        services.every((viaService) => allows(grants, { action, resource: key, viaService }));
      return actions
        .filter((action) => !isAllowed(action))
        .map((action) => `${role} may not ${action}, for ${call} on ${arn}`);
    });
  });
}

/** Two services use a key in their own name. The policy of a key that no stack makes is its owner's business. */
function listPolicyProblems(deployment, { type, arn, region, key }) {
  const service = { 'AWS::Logs::LogGroup': `logs.${region}`, 'AWS::SNS::Topic': 'cloudwatch' }[type];
  const policy = deployment.find(key)?.properties.KeyPolicy;
  if (!service || !policy) return [];
  const granted = policy.Statement.filter(({ Principal }) => Principal.Service === `${service}.amazonaws.com`)
    .filter(({ Condition }) => matches(Condition?.ArnLike?.['kms:EncryptionContext:aws:logs:arn'] ?? '*', arn))
    .flatMap(({ Action }) => Action);
  const needed = type === 'AWS::Logs::LogGroup' ? FOR_LOGS : [DECRYPT, GENERATE];
  const missing = needed.filter((action) => !granted.some((one) => matches(one, action)));
  return missing.map((action) => `${service} may not ${action}, for ${arn}`);
}

export function listKeyProblems(deployment) {
  const stores = listStores(deployment).filter(({ key }) => key?.startsWith('arn:'));
  return [
    ...stores.filter(({ key, region }) => key.split(':')[3] !== region).map(({ arn }) => `${arn} has a foreign key`),
    ...stores.flatMap((store) => listPolicyProblems(deployment, store)),
    ...deployment.all('IAM::Role').flatMap(({ Arn }) => listRoleProblems(deployment, Arn, stores)),
  ];
}
