import { envNames, readConfig, readVariable, type Config, type Environment } from '../../lambdas/contract/config.js';

export interface LocalSettings {
  readonly port: number;
  readonly adminKey?: string;
  readonly edgeCache: boolean;
  readonly webRisk?: { readonly key: string; readonly endpoint?: string };
  readonly config: Config;
}

/** Throws, naming the variable, on a value that cannot be used. */
export function readSettings(environment: Environment): LocalSettings {
  const read = (variable: string, expected: string, isValid: (text: string) => boolean, secret = false) => {
    const text = environment[variable]?.trim();
    if (!text || isValid(text)) return text || undefined;
    throw new Error(`${variable} must be ${expected}${secret ? '' : `, not ${JSON.stringify(text)}`}.`);
  };
  const key = (variable: string) =>
    read(variable, 'letters, digits and punctuation in ASCII, without spaces', (text) => /^[!-~]+$/.test(text), true);

  const port = read('PORT', 'a number from 0 to 65535', (text) => /^\d+$/.test(text) && Number(text) <= 65_535);
  const edgeCache = readVariable<boolean>(environment, 'SHORTLINK_EDGE_CACHE', true);
  const webRiskKey = key('SHORTLINK_WEB_RISK_KEY');
  const endpoint = readVariable<string>(environment, envNames.webRiskEndpoint, '') || undefined;
  return {
    port: Number(port ?? 8080),
    adminKey: key('SHORTLINK_ADMIN_KEY'),
    edgeCache,
    webRisk: webRiskKey ? { key: webRiskKey, endpoint } : undefined,
    config: readConfig(environment),
  };
}
