import { Fn, Token, Tokenization } from 'aws-cdk-lib';
import { configNames, configToEnvironment, toVariableName, type Config } from '../../../lambdas/contract/config.js';

/** As `configToEnvironment`, but CloudFormation turns a number or a list that is a token into text. */
export function toEnvironment(config: Partial<Config>): Record<string, string> {
  const environment = configToEnvironment(config);
  for (const name of configNames) {
    const value = config[name];
    if (typeof value === 'string' || !Token.isUnresolved(value)) continue;
    environment[toVariableName(name)] =
      typeof value === 'number' ? Tokenization.stringifyNumber(value) : Fn.join(',', value as string[]);
  }
  return environment;
}
