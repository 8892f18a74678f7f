import Negotiator from 'negotiator';
import { formatWait } from '../../contract/time.js';
import type { ApiError, ErrorCode } from '../platform/api-error.js';
import type { HttpEvent, Reply } from '../platform/http.js';
import { html, type Markup } from './html.js';
import { titledPage } from './layout.js';

const TITLES: Partial<Record<ErrorCode, string>> = {
  link_not_found: 'Link not found',
  link_not_started: 'This link is not active yet',
  link_gone: 'This link is no longer active',
  rate_limited: 'Too many requests',
  unavailable: 'Back in a moment',
};

export const prefersHtml = ({ headers: { accept } }: Pick<HttpEvent, 'headers'>): boolean =>
  new Negotiator({ headers: { accept } }).mediaType(['application/json', 'text/html']) === 'text/html';

export const notice = (status: number, title: string, message: string): Reply =>
  titledPage(status, title, html`<p>${message}</p>`);

/** The API's message, unless that is in a programmer's words. */
export function describeError({ code, status, message, extras }: ApiError): string {
  if (code === 'rate_limited') {
    return `There have been too many attempts from your network. Try again ${formatWait(extras.retryAfter ?? 1)}.`;
  }
  return status === 400 || status === 413 ? 'The form was incomplete or too long. Go back, and try again.' : message;
}

export const errorAlert = (message: string): Markup => html`<p class="warning" role="alert">${message}</p>`;

export const backLink = (url: string | undefined): Markup =>
  url ? html`<p class="back"><a href="${url}" rel="noreferrer">Back to the link</a></p>` : html``;

export function errorPage(error: ApiError, backUrl?: string): Reply {
  const { title = TITLES[error.code] ?? 'That did not work', advice } = error.extras.page ?? {};
  const main = html`<p>${describeError(error)}</p>
    ${advice ? html`<p>${advice}</p>` : ''} ${backLink(backUrl)}`;
  return titledPage(error.status, title, main, error.extras.headers);
}
