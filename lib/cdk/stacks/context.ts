import type { App } from 'aws-cdk-lib';
import { parseContext } from '../settings/check.js';
import { Shortlink } from './shortlink.js';

/** The CDK keeps its own flags and lookups in the context too. All but these two have a colon in their key. */
const isCdkKey = (key: string): boolean =>
  key.includes(':') || ['acknowledged-issue-numbers', 'cli-telemetry'].includes(key);

/** Treats every other key as a setting, so that a misspelt one is an error and is not ignored. */
export function addFromContext(app: App): Shortlink {
  const context = Object.entries(app.node.getAllContext() as Record<string, unknown>);
  return new Shortlink(app, 'Shortlink', parseContext(Object.fromEntries(context.filter(([key]) => !isCdkKey(key)))));
}
