import { Stack } from 'aws-cdk-lib';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import { Topic, type ITopic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import type { Construct } from 'constructs';
import type { Settings } from '../settings/props.js';
import { allowAlarms } from './key-policy.js';

/** Any policy replaces a topic's default one, which allowed alarms to publish. */
const acceptAlarms = (topic: ITopic, stack: Stack) =>
  topic.addToResourcePolicy(allowAlarms(stack, ['sns:Publish'], topic.topicArn));

/** Encrypted only with a `key`: CloudWatch cannot publish to a topic under the AWS-managed key, and alarms hold no secrets. */
export class AlarmTopic extends Topic {
  constructor(scope: Construct, id: string, email: string | undefined, key?: IKey) {
    super(scope, id, { enforceSSL: true, masterKey: key });
    acceptAlarms(this, Stack.of(this));
    if (email) this.addSubscription(new EmailSubscription(email));
  }
}

/** The company's topic, if the settings name one. */
export function findCompanyTopic(stack: Stack, { alarmTopic, alarmTopicArn }: Settings): ITopic | undefined {
  if (!alarmTopic) return alarmTopicArn ? Topic.fromTopicArn(stack, 'CompanyTopic', alarmTopicArn) : undefined;
  // A topic without a policy keeps the default one, on which its other publishers may rely.
  if (alarmTopic.node.tryFindChild('Policy')) acceptAlarms(alarmTopic, stack);
  alarmTopic.masterKey?.addToResourcePolicy(allowAlarms(stack));
  return alarmTopic;
}
