import { SecretsProvider } from '@aws-lambda-powertools/parameters/secrets';
import { AWS_CLIENT_CONFIG } from './aws-client.js';

export type Secret = () => Promise<string>;

/** A Secrets Manager string, read again after `maxAge` seconds. A value pasted from a file ends in a line break. */
export function cachedSecret(id: string, maxAge: number): Secret {
  const provider = new SecretsProvider({ clientConfig: AWS_CLIENT_CONFIG });
  return async () => (await provider.get<string>(id, { maxAge }))?.trim() ?? '';
}
