import { createServer, type IncomingMessage, type Server } from 'node:http';
import { buffer, text } from 'node:stream/consumers';
import type { GetSecretValueRequest } from '@aws-sdk/client-secrets-manager';
import type { SendMessageBatchRequest, SendMessageRequest } from '@aws-sdk/client-sqs';
import { s3Error, type LocalBucket } from './bucket.js';
import { Invalidations, type InvalidationTarget } from './invalidations.js';
import type { LocalQueue } from './queue.js';
import { awsError, json, type Reply } from './reply.js';
import { sendMessage, sendMessageBatch } from './sqs.js';

export interface Resources extends InvalidationTarget {
  readonly queues: readonly LocalQueue[];
  readonly buckets?: readonly LocalBucket[];
  readonly secrets: Readonly<Record<string, string>>;
}

/** Answers the few calls that the functions make to SQS, S3, Secrets Manager and CloudFront. */
export function servicesServer(resources: Resources): Server {
  const invalidations = new Invalidations(resources);
  return createServer((request, response) => {
    void answer(request, resources, invalidations)
      .catch((error: unknown) => json(500, { __type: 'InternalFailure', message: String(error) }))
      .then(({ status, type, body }) => response.writeHead(status, { 'content-type': type }).end(body));
  });
}

async function answer(request: IncomingMessage, resources: Resources, invalidations: Invalidations): Promise<Reply> {
  if (request.method === 'PUT') return putObject(request, resources);
  const body = await text(request);
  const [, distribution] = /^\/2020-05-31\/distribution\/([^/]+)\/invalidation$/.exec(request.url ?? '') ?? [];
  if (distribution) return invalidations.create(distribution, body);
  switch (request.headers['x-amz-target']) {
    case 'AmazonSQS.SendMessage':
      return sendMessage(JSON.parse(body) as SendMessageRequest, resources.queues);
    case 'AmazonSQS.SendMessageBatch':
      return sendMessageBatch(JSON.parse(body) as SendMessageBatchRequest, resources.queues);
    case 'secretsmanager.GetSecretValue':
      return getSecretValue(JSON.parse(body) as GetSecretValueRequest, resources);
    default:
      return awsError('UnknownOperationException', 'The local stack does not have this operation.');
  }
}

/** Given an IP address as its endpoint, the SDK puts the bucket in the path. */
async function putObject(request: IncomingMessage, { buckets }: Resources): Promise<Reply> {
  const [, name, key = ''] = /^\/([^/]+)\/([^?]*)/.exec(request.url ?? '') ?? [];
  const bucket = buckets?.find(({ plan }) => plan.name === name);
  const body = await buffer(request);
  return bucket ? bucket.put(decodeURIComponent(key), body) : s3Error(404, 'NoSuchBucket');
}

function getSecretValue({ SecretId = '' }: GetSecretValueRequest, { secrets }: Resources): Reply {
  return Object.hasOwn(secrets, SecretId)
    ? json(200, { Name: SecretId, SecretString: secrets[SecretId] })
    : awsError('ResourceNotFoundException', 'There is no such secret.');
}
