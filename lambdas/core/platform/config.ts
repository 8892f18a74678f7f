import { envNames, readConfig, type EnvName } from '../../contract/config.js';

export const config = readConfig(process.env);

export const readEnv = (name: EnvName): string | undefined => process.env[envNames[name]] || undefined;

/** Call this while the function loads, so that a missing variable fails every request and not only a rare one. */
export function requireEnv(name: EnvName): string {
  const value = readEnv(name);
  if (!value) throw new Error(`${envNames[name]} is not set.`);
  return value;
}
