import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import { BlockPublicAccess, Bucket, BucketEncryption } from 'aws-cdk-lib/aws-s3';
import type { Construct } from 'constructs';

interface ExpiringBucketProps {
  readonly days: number;
  readonly throwaway: boolean;
  /** @default - S3's own key */
  readonly key?: IKey;
}

/** A private bucket whose objects last `days`. Unless `throwaway`, it outlives its stack. */
export class ExpiringBucket extends Bucket {
  constructor(scope: Construct, id: string, { days, throwaway, key }: ExpiringBucketProps) {
    super(scope, id, {
      blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
      ...(key ? { encryptionKey: key, bucketKeyEnabled: true } : { encryption: BucketEncryption.S3_MANAGED }),
      enforceSSL: true,
      lifecycleRules: [{ expiration: Duration.days(days) }],
      removalPolicy: throwaway ? RemovalPolicy.DESTROY : RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
      autoDeleteObjects: throwaway,
    });
  }
}
