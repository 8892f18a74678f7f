/** Each function is built to `dist/lambdas/<name>/index.mjs`, which exports `handler`. */
export const functions = {
  /** API Gateway gives up at 30 s. */
  api: { timeoutSeconds: 28, memoryMb: 1024 },
  redirect: { timeoutSeconds: 5, memoryMb: 512 },
  /** A whole core. The work is CPU-bound, so less would cost the same and fall behind a busy shard. */
  aggregate: { timeoutSeconds: 300, memoryMb: 1769 },
  purge: { timeoutSeconds: 30, memoryMb: 256 },
  rescan: { timeoutSeconds: 300, memoryMb: 512 },
  deliver: { timeoutSeconds: 30, memoryMb: 512 },
} as const;

export type FunctionName = keyof typeof functions;

export const functionNames = Object.keys(functions) as FunctionName[];

/** Where Lambda unpacks a function's layers. */
export const LAYERS_FOLDER = '/opt/';
