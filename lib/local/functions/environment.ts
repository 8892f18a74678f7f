import { devNull } from 'node:os';
import { SQS_ENDPOINT, type FunctionPlan } from '../blueprint.js';

export type AwsService = 'dynamodb' | 'kinesis' | 'sqs' | 's3' | 'secretsmanager' | 'cloudfront';

export type Endpoints = Readonly<Record<AwsService, string>>;

/** A function's whole environment. It has none of the user's own AWS settings, so no call can reach an account. */
export function buildEnvironment(name: string, plan: FunctionPlan, endpoints: Endpoints): Record<string, string> {
  const own = Object.entries(plan.environment).map(([key, value]) => [key, value.replace(SQS_ENDPOINT, endpoints.sqs)]);
  return {
    ...(Object.fromEntries(own) as Record<string, string>),
    AWS_LAMBDA_FUNCTION_NAME: name,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: 'local',
    AWS_SECRET_ACCESS_KEY: 'local',
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
    AWS_EC2_METADATA_DISABLED: 'true',
    // The bundles pin the SDK's release, so its warning about Node versions is of no use to the user.
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    // A call to any other service goes to a closed port.
    AWS_ENDPOINT_URL: 'http://127.0.0.1:9',
    AWS_ENDPOINT_URL_DYNAMODB: endpoints.dynamodb,
    AWS_ENDPOINT_URL_KINESIS: endpoints.kinesis,
    AWS_ENDPOINT_URL_SQS: endpoints.sqs,
    AWS_ENDPOINT_URL_S3: endpoints.s3,
    AWS_ENDPOINT_URL_SECRETS_MANAGER: endpoints.secretsmanager,
    AWS_ENDPOINT_URL_CLOUDFRONT: endpoints.cloudfront,
  };
}
