import { createServer, type IncomingMessage, type Server } from 'node:http';
import { buffer } from 'node:stream/consumers';
import type { GetSecretValueRequest } from '@aws-sdk/client-secrets-manager';
import { s3Error, type LocalBucket } from './bucket.js';
import type { Invalidations } from './invalidations.js';
import type { LocalQueue } from './queue.js';
import { awsError, json, type Reply } from './reply.js';
import { sendMessage, sendMessageBatch } from './sqs.js';

interface Resources {
  readonly queues: readonly LocalQueue[];
  readonly buckets: readonly LocalBucket[];
  readonly secrets: Readonly<Record<string, string>>;
  readonly invalidations: Invalidations;
}

/** Answers the few calls that the functions make to SQS, S3, Secrets Manager and CloudFront. */
export const servicesServer = (resources: Resources): Server =>
  createServer((request, response) => {
    void answer(request, resources)
      .catch((error: unknown) => json(500, { __type: 'InternalFailure', message: String(error) }))
      .then(({ status, type, body }) => response.writeHead(status, { 'content-type': type }).end(body));
  });

async function answer(
  request: IncomingMessage,
  { queues, buckets, secrets, invalidations }: Resources,
): Promise<Reply> {
  const { method, url = '', headers } = request;
  const body = await buffer(request);
  if (method === 'PUT') {
    // Given an IP address as its endpoint, the SDK puts the bucket in the path.
    const [, name, key = ''] = /^\/([^/]+)\/([^?]*)/.exec(url) ?? [];
    const bucket = buckets.find(({ plan }) => plan.name === name);
    return bucket ? bucket.put(decodeURIComponent(key), body) : s3Error(404, 'NoSuchBucket');
  }
  const [, distribution] = /^\/2020-05-31\/distribution\/([^/]+)\/invalidation$/.exec(url) ?? [];
  if (distribution) return invalidations.create(distribution, String(body));
  const readInput = () => JSON.parse(String(body)) as never;
  switch (headers['x-amz-target']) {
    case 'AmazonSQS.SendMessage':
      return sendMessage(readInput(), queues);
    case 'AmazonSQS.SendMessageBatch':
      return sendMessageBatch(readInput(), queues);
    case 'secretsmanager.GetSecretValue':
      return getSecretValue(readInput(), secrets);
    default:
      return awsError('UnknownOperationException', 'The local stack does not have this operation.');
  }
}

const getSecretValue = ({ SecretId = '' }: GetSecretValueRequest, secrets: Resources['secrets']): Reply =>
  Object.hasOwn(secrets, SecretId)
    ? json(200, { Name: SecretId, SecretString: secrets[SecretId] })
    : awsError('ResourceNotFoundException', 'There is no such secret.');
