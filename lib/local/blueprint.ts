import type { CreateTableCommandInput } from '@aws-sdk/client-dynamodb';

/** A whole stack as plain data. `runStack` knows nothing else about what it runs. */
export interface Blueprint {
  readonly tables: readonly TablePlan[];
  readonly streams: readonly StreamPlan[];
  readonly queues: readonly QueuePlan[];
  readonly buckets?: readonly BucketPlan[];
  /** Values by the id that `GetSecretValue` is asked for. */
  readonly secrets: Readonly<Record<string, string>>;
  readonly functions: Readonly<Record<string, FunctionPlan>>;
  /** Function names by the HTTP API's route keys, such as `ANY /v1/{proxy+}` and `$default`. */
  readonly routes: Readonly<Record<string, string>>;
  /** Takes the requests for every host that no further distribution has. */
  readonly distribution: DistributionPlan;
  /** By host name. */
  readonly furtherDistributions?: Readonly<Record<string, DistributionPlan>>;
  readonly schedules: readonly SchedulePlan[];
}

export interface TablePlan {
  readonly definition: CreateTableCommandInput;
  readonly ttlAttribute?: string;
}

export interface StreamPlan {
  readonly name: string;
  readonly shards: number;
  /** The function that reads each shard from its start. A batch is retried until it succeeds. */
  readonly consumer?: string;
}

export interface QueuePlan {
  readonly name: string;
  /** For a message that is sent without a delay of its own. */
  readonly delaySeconds?: number;
  /** How long a failed message waits for its next delivery. */
  readonly visibilitySeconds: number;
  readonly deadLetter?: { readonly queue: string; readonly maxReceives: number };
  readonly consumer?: QueueConsumer;
}

export interface QueueConsumer {
  readonly name: string;
  readonly batchSize: number;
  readonly reportsItemFailures: boolean;
  /** How many message groups are served at once. @default 1 */
  readonly concurrency?: number;
}

export interface BucketPlan {
  /** Also its folder's name in the data folder. */
  readonly name: string;
  readonly expirationDays?: number;
}

export interface FunctionPlan {
  /** Holds `index.mjs`, which exports `handler`. */
  readonly folder: string;
  /** All that the function sees, besides Lambda's own variables and the AWS endpoints. */
  readonly environment: Readonly<Record<string, string>>;
  readonly timeoutSeconds: number;
  /** The text of its layers' files, by name. A variable that starts with `/opt/` is made to point at them. */
  readonly layerFiles?: Readonly<Record<string, string>>;
}

export interface SchedulePlan {
  readonly target: string;
  readonly everySeconds: number;
}

export interface DistributionPlan {
  readonly id: string;
  /** Added to every origin request, in place of a viewer's copy. */
  readonly originHeaders: Readonly<Record<string, string>>;
  /** The response header that holds cache tags. Without it, objects have none. */
  readonly cacheTagHeader?: string;
  /** The error-caching minimum in seconds by status. It is 10 for a status that is not listed. */
  readonly errorTtl: Readonly<Record<number, number>>;
  /** The first whose pattern matches is used, so the default behaviour, `*`, comes last. */
  readonly behaviours: readonly BehaviourPlan[];
}

export interface CacheTtl {
  readonly min: number;
  readonly default: number;
  readonly max: number;
}

export interface BehaviourPlan {
  readonly pathPattern: string;
  /** By default, all. */
  readonly methods?: readonly string[];
  /** The cache is keyed by path alone. Without this, nothing is cached. */
  readonly ttl?: CacheTtl;
  /** Header names, or `all` for the managed policy AllViewerExceptHostHeader. */
  readonly forwardedHeaders: readonly string[] | 'all';
  readonly forwardsQuery: boolean;
  /** Compresses for the viewers that accept it. */
  readonly compresses?: boolean;
  /** The text of a CloudFront Function for runtime 2.0. */
  readonly viewerResponseFunction?: string;
  /** The real-time log. Its fields are written in CloudFront's order, whatever their order here. */
  readonly log?: { readonly stream: string; readonly fields: readonly string[] };
}

/** Stands for the SQS endpoint in a function's environment. The SDK sends to the host in a queue's URL. */
export const SQS_ENDPOINT = '{{sqs}}';

export const queueUrl = (name: string): string => `${SQS_ENDPOINT}/000000000000/${name}`;
