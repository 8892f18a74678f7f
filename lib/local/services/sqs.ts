import type { SendMessageBatchRequest, SendMessageRequest } from '@aws-sdk/client-sqs';
import { md5, type LocalQueue } from './queue.js';
import { awsError, json, type Reply } from './reply.js';

type Entry = Omit<SendMessageRequest, 'QueueUrl'>;

/** For one message, and for a whole batch. */
const MAX_BYTES = 1024 * 1024;
const MAX_ENTRIES = 10;
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

const noQueue = () => awsError('QueueDoesNotExist', 'The specified queue does not exist.');

const findQueue = (queues: readonly LocalQueue[], url = '') => queues.find(({ plan }) => url.endsWith(`/${plan.name}`));

const countBytes = ({ MessageBody = '' }: Entry) => Buffer.byteLength(MessageBody);

/** The code and message with which SQS would refuse it. */
function findError(entry: Entry): [string, string] | undefined {
  const { MessageBody = '', DelaySeconds = 0, MessageGroupId } = entry;
  if (MessageBody === '' || countBytes(entry) > MAX_BYTES) {
    return ['InvalidParameterValue', `A message must have 1 to ${MAX_BYTES} bytes.`];
  }
  if (NOT_XML.test(MessageBody)) return ['InvalidMessageContents', 'The message has a character that is not allowed.'];
  if (!Number.isInteger(DelaySeconds) || DelaySeconds < 0 || DelaySeconds > 900) {
    return ['InvalidParameterValue', 'DelaySeconds must be a whole number from 0 to 900.'];
  }
  if (MessageGroupId !== undefined && !/^[!-~]{1,128}$/.test(MessageGroupId)) {
    return ['InvalidParameterValue', 'MessageGroupId must be 1 to 128 letters, digits and punctuation marks.'];
  }
  return undefined;
}

async function store(queue: LocalQueue, { MessageBody = '', DelaySeconds, MessageGroupId }: Entry) {
  return { MessageId: await queue.send(MessageBody, DelaySeconds, MessageGroupId), MD5OfMessageBody: md5(MessageBody) };
}

export async function sendMessage(input: SendMessageRequest, queues: readonly LocalQueue[]): Promise<Reply> {
  const queue = findQueue(queues, input.QueueUrl);
  if (!queue) return noQueue();
  const error = findError(input);
  return error ? awsError(...error) : json(200, await store(queue, input));
}

/** An invalid entry fails alone, in an answer with status 200. */
export async function sendMessageBatch(input: SendMessageBatchRequest, queues: readonly LocalQueue[]): Promise<Reply> {
  const { QueueUrl, Entries = [] } = input;
  const queue = findQueue(queues, QueueUrl);
  if (!queue) return noQueue();
  const ids = Entries.map(({ Id = '' }) => Id);
  if (ids.length === 0) return awsError('EmptyBatchRequest', 'The batch has no entries.');
  if (ids.length > MAX_ENTRIES) return awsError('TooManyEntriesInBatchRequest', `At most ${MAX_ENTRIES} entries.`);
  if (!ids.every((id) => /^[\w-]{1,80}$/.test(id))) return awsError('InvalidBatchEntryId', 'An id is not valid.');
  if (new Set(ids).size < ids.length) return awsError('BatchEntryIdsNotDistinct', 'Two entries have the same id.');
  if (Entries.reduce((total, entry) => total + countBytes(entry), 0) > MAX_BYTES) {
    return awsError('BatchRequestTooLong', `A batch may have ${MAX_BYTES} bytes.`);
  }
  const results = { Successful: [] as object[], Failed: [] as object[] };
  for (const entry of Entries) {
    const error = findError(entry);
    if (error) results.Failed.push({ Id: entry.Id, SenderFault: true, Code: error[0], Message: error[1] });
    else results.Successful.push({ Id: entry.Id, ...(await store(queue, entry)) });
  }
  return json(200, results);
}
