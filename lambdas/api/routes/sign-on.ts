import { CALLBACK_PATH, LOGIN_PATH } from '../../contract/routes.js';
import { ApiError } from '../../core/platform/api-error.js';
import { NO_STORE, type HttpEvent, type Reply } from '../../core/platform/http.js';
import { logger } from '../../core/platform/telemetry.js';
import { toApiError } from '../../core/platform/to-api-error.js';
import { toAttempt, toChallenge } from '../../core/sign-on/attempt.js';
import { findTeam } from '../../core/sign-on/teams.js';
import { findLogin, saveLogin } from '../auth/cookies.js';
import { failurePage, teamPage } from '../auth/pages.js';
import { callbackUrl, toFinishUrl, toLoginUrl } from '../auth/urls.js';
import { route, type Route } from '../route.js';
import { CallbackQuery, Login, LoginQuery } from '../schemas/auth.js';
import { grants, people } from '../services.js';

/** Loaded on first use, so that no other request pays for openid-client. */
const loadProvider = () => import('../../core/sign-on/provider.js');

const redirect = (location: string, cookies?: string[]): Reply => ({
  statusCode: 302,
  headers: { location, 'referrer-policy': 'no-referrer', ...NO_STORE },
  cookies,
});

const login = route(
  {
    id: 'startSignOn',
    method: 'GET',
    path: LOGIN_PATH,
    summary: 'Start single sign-on in a browser',
    access: 'anyone',
    query: LoginQuery,
    responses: { 302: { description: 'To the default domain, and from there to the provider.' } },
  },
  async ({ event, query }) => {
    // The cookie must be set on the callback's host, and CloudFront does not tell us which of its names was asked.
    if (!query.here) return redirect(toLoginUrl(query));
    const attempt = toAttempt();
    const url = await (await loadProvider()).buildLoginUrl(attempt, callbackUrl, query.prompt !== undefined);
    return redirect(url, saveLogin(event, { attempt, login: query }));
  },
);

const callback = route(
  {
    id: 'finishSignOn',
    method: 'GET',
    path: CALLBACK_PATH,
    summary: "Take the provider's answer",
    access: 'anyone',
    query: CallbackQuery,
    responses: {
      200: { description: 'A page on which to choose a team.', types: ['text/html'] },
      302: { description: 'To the console, with a grant.' },
    },
    errorStatuses: [403],
  },
  async ({ event, query }) => {
    const pending = findLogin(event, query.state);
    if (!pending) {
      const cause = 'This sign-in did not begin in this browser, took too long, or is already finished.';
      throw new ApiError('invalid_request', `${cause} Signing in needs cookies.`);
    }
    const { attempt, login } = pending;
    const person = await (await loadProvider()).redeemCode(attempt, new URL(`${callbackUrl}?${event.rawQueryString}`));
    const teams = await people.signIn(person);
    if (teams.length === 0) {
      logger.info('Someone matched no access rule', { groups: person.groups.length });
      throw new ApiError('forbidden', `${person.address} is in no team here. Ask an admin for access.`);
    }
    const challenge = login.challenge ?? toChallenge(attempt.secret);
    await grants.add(attempt.state, { person: person.address, teams, challenge });
    const chosen = login.team ? findTeam(teams, login.team) : teams.length === 1 && teams[0];
    return chosen && !login.port
      ? redirect(toFinishUrl(pending, chosen.owner))
      : teamPage(pending, person.address, teams);
  },
);

/** What the failed request was for, so that Try again is for the same. */
function recallLogin(event: HttpEvent) {
  const query = event.queryStringParameters ?? {};
  return findLogin(event, query.state)?.login ?? (LoginQuery.safeParse(query).success ? Login.parse(query) : undefined);
}

const withFailurePage = (inner: Route): Route => ({
  ...inner,
  page: true,
  run: (event) =>
    inner.run(event).catch((error: unknown) => failurePage(toApiError(error, 'ApiUnavailable'), recallLogin(event))),
});

export const signOnRoutes = [login, callback].map(withFailurePage);
