import { listUrls } from '../../contract/destinations.js';
import { limits } from '../../contract/limits.js';
import type { StoredSettings } from '../../contract/link-fields.js';
import { measurePlan, toWrittenPlan } from '../../contract/plan.js';
import { ApiError, quote } from '../platform/api-error.js';

const invalid = (message: string): ApiError => new ApiError('invalid_request', message);

/** The checks that span a link's settings. A change is checked together with the settings that it leaves alone. */
export function checkConsistent(settings: StoredSettings): void {
  const { url, starts_at, expires_at, rules = [], split = [] } = settings;
  if (starts_at && expires_at && starts_at >= expires_at) {
    throw invalid(`"starts_at" (${starts_at}) must be before "expires_at" (${expires_at}).`);
  }
  const names = [...rules, ...split].map(({ name }) => name);
  const folded = names.map((name) => name.normalize('NFC').toLowerCase());
  const repeated = names.find((_, index) => folded.indexOf(folded[index] ?? '') < index);
  if (repeated !== undefined) {
    throw invalid(`The name ${quote(repeated)} is repeated. Each of "rules" and "split" needs a name of its own.`);
  }
  const { length } = listUrls(settings).join('');
  if (length > limits.url) {
    throw new ApiError(
      'invalid_url',
      `The link's URLs have ${length} characters together. The limit is ${limits.url}.`,
    );
  }
  const plan = toWrittenPlan(settings);
  if (!plan) return;
  const { conditionBytes, planBytes } = measurePlan(url, plan);
  if (conditionBytes > limits.conditionBytes) {
    throw invalid(
      `The names and conditions in "rules" and "split" take ${conditionBytes} bytes. The limit is ${limits.conditionBytes}: use fewer or shorter ones.`,
    );
  }
  if (planBytes > limits.planBytes) {
    throw invalid(
      `"url", "rules" and "split" take ${planBytes} bytes together. The limit is ${limits.planBytes}: use fewer conditions or shorter URLs.`,
    );
  }
}
