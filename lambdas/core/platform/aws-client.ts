/** The SDK waits for ever by default. These limits let three attempts fail well inside API Gateway's 30 s. */
export const AWS_CLIENT_CONFIG = {
  maxAttempts: 3,
  requestHandler: { connectionTimeout: 5000, requestTimeout: 5000, throwOnRequestTimeout: true },
} as const;
