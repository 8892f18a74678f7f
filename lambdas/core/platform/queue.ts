import { SendMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { AWS_CLIENT_CONFIG } from './aws-client.js';

export interface Queue<Message> {
  send(message: Message, delaySeconds?: number): Promise<void>;
}

export function sqsQueue<Message>(url: string): Queue<Message> {
  const client = new SQSClient({ ...AWS_CLIENT_CONFIG, useQueueUrlAsEndpoint: false });
  return {
    async send(message, DelaySeconds = 0) {
      await client.send(new SendMessageCommand({ QueueUrl: url, MessageBody: JSON.stringify(message), DelaySeconds }));
    },
  };
}
