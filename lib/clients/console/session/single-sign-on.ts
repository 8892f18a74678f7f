import type { NewSession } from '../../../../lambdas/api/types.js';
import { limits } from '../../../../lambdas/contract/limits.js';
import { CONSOLE_PATH, LOGIN_PATH } from '../../../../lambdas/contract/routes.js';
import { ApiClient } from '../../sdk/api-client.js';
import { sendWithFetch } from '../api/fetch-transport.js';
import { withStorage } from './key-store.js';

/** Carries "Stay signed in" past the visit to the provider. */
const REMEMBER = 'shortlink.remember';

export interface Grant extends NewSession {
  readonly remember: boolean;
}

export const withoutKey = new ApiClient({ origin: location.origin }, sendWithFetch);

/** Leaves for the provider. @param place The hash to come back to. */
export function startSignOn(remember: boolean, place: string): void {
  withStorage(() => (remember ? sessionStorage.setItem(REMEMBER, '1') : sessionStorage.removeItem(REMEMBER)));
  const page =
    CONSOLE_PATH + (place.startsWith('#/') ? `#${place.slice(1).replace(/[#\\]/g, encodeURIComponent)}` : '');
  const return_to = page.length > limits.returnTo ? CONSOLE_PATH : page;
  location.assign(`${LOGIN_PATH}?${new URLSearchParams({ return_to }).toString()}`);
}

/** Takes the grant that single sign-on ends with out of the address bar, and puts back the page that it began on. */
export function takeGrant(): Grant | undefined {
  if (!location.hash.startsWith('#grant=')) return undefined;
  const { grant = '', team = '', return_to = '' } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  history.replaceState(null, '', location.pathname + (/#\/.*/.exec(return_to)?.[0] ?? ''));
  const remember = Boolean(withStorage(() => sessionStorage.getItem(REMEMBER)));
  withStorage(() => sessionStorage.removeItem(REMEMBER));
  return { grant, team, remember };
}
