import { App } from 'aws-cdk-lib';
import { SettingsError } from '../lib/cdk/settings/parse.js';
import { addFromContext } from '../lib/cdk/stacks/context.js';

try {
  addFromContext(new App());
} catch (error) {
  if (!(error instanceof SettingsError)) throw error;
  console.error(error.message);
  process.exit(1);
}
