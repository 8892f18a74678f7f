import * as client from 'openid-client';
import { isLoopback } from '../../contract/oidc.js';
import { ApiError, quote, unavailable } from '../platform/api-error.js';
import { logger } from '../platform/telemetry.js';
import { getScopeSignal } from '../platform/timeout.js';

class ProviderDown extends Error {}

/** Reads the whole answer, so that one which stalls halfway counts as an outage too. */
export async function fetchFromProvider(
  issuer: URL,
  url: string,
  options: client.CustomFetchOptions,
): Promise<Response> {
  const target = new URL(url);
  if (isLoopback(issuer) && !isLoopback(target)) throw new Error(`A provider on this machine names ${target.origin}.`);
  const signal = AbortSignal.any([options.signal, getScopeSignal()].filter((one) => one !== undefined));
  try {
    // A frozen instance would not notice that a kept connection had been closed, and a code cannot be sent twice.
    const headers = { ...options.headers, connection: 'close' };
    const response = await fetch(url, { ...(options as RequestInit), headers, signal });
    const body = await response.arrayBuffer();
    if (response.status >= 500 || response.status === 429) throw new Error(`Its status was ${response.status}.`);
    return new Response(body.byteLength > 0 ? body : null, response);
  } catch (cause) {
    throw new ProviderDown(`${target.origin}${target.pathname} did not answer.`, { cause });
  }
}

const listCauses = (error: unknown): Error[] => (error instanceof Error ? [error, ...listCauses(error.cause)] : []);

/** What to tell the person. The log gets only messages, because the library's errors also hold tokens and claims. */
export function explainFailure(error: unknown): ApiError {
  if (error instanceof ApiError) return error;
  const causes = listCauses(error);
  const isAnswer = error instanceof client.ResponseBodyError || error instanceof client.AuthorizationResponseError;
  const code = isAnswer ? error.error : undefined;
  logger.warn('Single sign-on failed', {
    causes: causes.map(({ message }) => message),
    provider_error: isAnswer ? `${error.error}: ${error.error_description ?? ''}`.slice(0, 500) : undefined,
  });
  if (causes.some((cause) => cause instanceof ProviderDown)) {
    return unavailable('Your sign-in provider is not answering. Try again in a few minutes. API keys still work.');
  }
  if (code === 'invalid_client' || error instanceof client.WWWAuthenticateChallengeError) {
    return unavailable("Your sign-in provider does not accept this service's credentials. Tell an admin.");
  }
  if (code === 'invalid_grant')
    return new ApiError('invalid_request', 'This sign-in was already used, or has expired.');
  if (code === 'access_denied')
    return new ApiError('forbidden', 'You cancelled, or your sign-in provider refused you.');
  const what = code ? `answered with the error ${quote(code)}` : 'gave an answer that could not be verified';
  return new ApiError('forbidden', `Your sign-in provider ${what}. An admin can find the cause in the logs.`);
}
