import type { RemovalPolicy } from 'aws-cdk-lib';
import { Secret, type SecretProps } from 'aws-cdk-lib/aws-secretsmanager';
import type { Construct } from 'constructs';
import { acknowledge } from './acknowledge.js';

interface RandomSecretProps extends Pick<SecretProps, 'secretName' | 'replicaRegions' | 'encryptionKey'> {
  readonly description: string;
  readonly notRotatedBecause: string;
  /** @default RemovalPolicy.DESTROY */
  readonly removalPolicy?: RemovalPolicy;
}

/** Letters and digits only, which are safe in a header, a list and a shell. */
export class RandomSecret extends Secret {
  constructor(scope: Construct, id: string, { notRotatedBecause, ...props }: RandomSecretProps) {
    // CloudFormation generates a new value whenever these options change, so they must never change.
    super(scope, id, { ...props, generateSecretString: { excludePunctuation: true, passwordLength: 40 } });
    acknowledge(this, { SMG4: notRotatedBecause });
  }

  /** A dynamic reference: CloudFormation puts in the value as it deploys, and no template holds it. */
  get reference(): string {
    return this.secretValue.unsafeUnwrap();
  }
}
