import { SecretsProvider } from '@aws-lambda-powertools/parameters/secrets';
import { AWS_CLIENT_CONFIG } from './aws-client.js';

export type Secret = () => Promise<string>;

/** A Secrets Manager string, cached for `maxAge` seconds. Trimmed, since a value from a file ends in a newline. */
export function cachedSecret(id: string, maxAge: number): Secret {
  const provider = new SecretsProvider({ clientConfig: AWS_CLIENT_CONFIG });
  return async () => (await provider.get<string>(id, { maxAge }))?.trim() ?? '';
}
