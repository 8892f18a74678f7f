import { Stack } from 'aws-cdk-lib';
import { PolicyStatement, type IGrantable } from 'aws-cdk-lib/aws-iam';
import { Key, type IKey } from 'aws-cdk-lib/aws-kms';
import type { ISecret } from 'aws-cdk-lib/aws-secretsmanager';
import { Construct } from 'constructs';
import type { Settings } from '../settings/props.js';
import { formatViaService, listKeyStatements, type KeyService } from './key-policy.js';

/** Every call to DynamoDB counts as a read, since it only ever decrypts its table's key. */
const ACTIONS = { read: ['kms:Decrypt'], write: ['kms:Decrypt', 'kms:GenerateDataKey'] };

/** What AWS lists for those who write to an encrypted log group. Its wildcards are spelt out, which cdk-nag asks of roles. */
const FOR_LOGS = [
  ...['kms:Encrypt', 'kms:Decrypt', 'kms:ReEncryptFrom', 'kms:ReEncryptTo', 'kms:DescribeKey'],
  ...['kms:GenerateDataKey', 'kms:GenerateDataKeyWithoutPlaintext'],
  ...['kms:GenerateDataKeyPair', 'kms:GenerateDataKeyPairWithoutPlaintext'],
];

export type KeyUse = keyof typeof ACTIONS;

/** The company's key, in the region of `scope`. Without one, `key` is undefined and nothing is granted. */
export class Encryption extends Construct {
  /** Always an import. A grant on the original could put our role in its policy, and the two stacks would need each other. */
  readonly key?: IKey;
  /** With the standby key, because the stacks change one after another and old records keep their key. */
  private readonly grantedArns: string[];

  constructor(scope: Construct, id: string, { name, encryptionKey, encryptionKeyArn, standbyKeyArn }: Settings) {
    super(scope, id);
    const arn = encryptionKey?.keyArn ?? encryptionKeyArn;
    this.key = arn ? Key.fromKeyArn(this, 'Key', arn) : undefined;
    this.grantedArns = [...new Set([arn, standbyKeyArn])].filter((one) => one !== undefined);
    for (const statement of listKeyStatements(Stack.of(this), name)) encryptionKey?.addToResourcePolicy(statement);
  }

  /** Lets `grantee` use the key through `service`. */
  grant({ grantPrincipal }: IGrantable, service: KeyService, use: KeyUse): void {
    if (this.grantedArns.length === 0) return;
    grantPrincipal.addToPrincipalPolicy(
      new PolicyStatement({
        actions: service === 'logs' ? FOR_LOGS : ACTIONS[use],
        resources: this.grantedArns,
        conditions: { StringLike: { 'kms:ViaService': formatViaService(service, Stack.of(this).region) } },
      }),
    );
  }

  /** Makes `grantRead` cover the key. The CDK writes that grant to the key's policy only, so for an import it is lost. */
  share(secret: ISecret): ISecret {
    const grantRead = secret.grantRead.bind(secret);
    secret.grantRead = (grantee, versionStages) => {
      this.grant(grantee, 'secretsmanager', 'read');
      return grantRead(grantee, versionStages);
    };
    return secret;
  }
}
