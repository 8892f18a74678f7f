import { mkdir, writeFile } from 'node:fs/promises';
import { devNull } from 'node:os';
import path from 'node:path';
import { LAYERS_FOLDER } from '../../../lambdas/contract/functions.js';
import { SQS_ENDPOINT, type FunctionPlan } from '../blueprint.js';

export type Endpoints = Readonly<
  Record<'dynamodb' | 'kinesis' | 'sqs' | 's3' | 'secretsmanager' | 'cloudfront', string>
>;

/**
 * Writes a function's layers to the folder `layers`, and gives its whole environment. That has none of the user's own
 * AWS settings, so no call can reach an account.
 */
export async function prepareEnvironment(name: string, plan: FunctionPlan, endpoints: Endpoints, layers: string) {
  for (const [file, text] of Object.entries(plan.layerFiles ?? {})) {
    await mkdir(layers, { recursive: true });
    await writeFile(path.join(layers, file), text);
  }
  const relocate = (value: string) =>
    plan.layerFiles && value.startsWith(LAYERS_FOLDER)
      ? path.resolve(layers, value.slice(LAYERS_FOLDER.length))
      : value.replace(SQS_ENDPOINT, endpoints.sqs);
  return {
    ...Object.fromEntries(Object.entries(plan.environment).map(([variable, value]) => [variable, relocate(value)])),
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
