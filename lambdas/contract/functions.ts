/** Each function is built to `dist/lambdas/<name>/index.mjs`, which exports `handler`. */
export const functions = {
  /** API Gateway gives up at 30 s. */
  api: { timeoutSeconds: 28, memoryMb: 1024 },
  redirect: { timeoutSeconds: 5, memoryMb: 512 },
  /** A whole core. The work is CPU-bound, so less would cost the same and fall behind a busy shard. */
  aggregate: { timeoutSeconds: 300, memoryMb: 1769 },
  purge: { timeoutSeconds: 30, memoryMb: 256 },
  rescan: { timeoutSeconds: 300, memoryMb: 512 },
  /** No longer than the API's, because a step relies on claims and caches that allow for a request of that length. */
  jobs: { timeoutSeconds: 28, memoryMb: 1024 },
  deliver: { timeoutSeconds: 30, memoryMb: 512 },
} as const;

export type FunctionName = keyof typeof functions;

export const functionNames = Object.keys(functions) as FunctionName[];

/** Deliveries of a job's message: about an hour. Each job has one message, so a short outage must not use them up. */
export const JOB_MAX_RECEIVES = 60;

/** Where Lambda unpacks a function's layers. */
export const LAYERS_FOLDER = '/opt/';
