import { limits } from '../../contract/limits.js';
import { REPORTS_PATH } from '../../contract/routes.js';
import type { LinkId } from '../codes/link-id.js';
import type { ApiError } from '../platform/api-error.js';
import type { Reply } from '../platform/http.js';
import { randomToken } from '../platform/tokens.js';
import { html, type Markup } from './html.js';
import { titledPage } from './layout.js';
import { backLink, describeError, errorAlert, notice } from './notices.js';

/** What the reporter is told. A report is only counted once its link has as many as are kept. */
export const RECEIPTS = {
  kept: 'The operator of this service will look at the link.',
  counted:
    'This link already has many reports, and the operator of this service will look at it. ' +
    'Yours has been counted, but its text may not be read.',
};

/** The report form's fields, as they were sent. */
interface Draft {
  readonly link?: string;
  readonly reason?: string;
  readonly form_id?: string;
}

const form = (linkField: Markup, { reason = '', form_id = randomToken() }: Draft): Markup =>
  html`<form method="post" action="${REPORTS_PATH}">
    ${linkField}
    <input type="hidden" name="form_id" value="${form_id}" />
    <label for="reason">What is wrong with it?</label>
    <textarea id="reason" name="reason" rows="5" maxlength="${limits.reason}" dir="auto" required>${reason}</textarea>
    <button>Send report</button>
  </form>`;

/** For the end of a link's own page. */
export const reportForm = (id: LinkId): Markup =>
  html`<details>
    <summary>Report this link</summary>
    ${form(html`<input type="hidden" name="link" value="${id.publicId}" />`, {})}
  </details>`;

function describeRefusal(error: ApiError, { reason = '' }: Draft): string {
  if (error.status !== 400 && error.status !== 413) return describeError(error);
  const { length } = Array.from(reason.trim());
  if (length === 0) return 'Say what is wrong with the link.';
  if (length > limits.reason) return `Shorten the text to ${limits.reason.toLocaleString('en')} characters.`;
  return 'That is not one of this service’s short links. Check the address.';
}

/** The form on a page of its own: empty, or as it was sent, with why it was refused. */
export function reportPage(draft: Draft = {}, error?: ApiError, backUrl?: string): Reply {
  const linkField = html`<label for="link">Short link</label>
    <input id="link" name="link" value="${draft.link ?? ''}" inputmode="url" autocapitalize="none" required />`;
  const title = error ? 'Your report was not sent' : 'Report a link';
  const alert = error ? errorAlert(describeRefusal(error, draft)) : '';
  const main = html`${alert} ${form(linkField, draft)} ${backLink(backUrl)}`;
  return titledPage(error?.status ?? 200, title, main, error?.extras.headers);
}

export const thanksPage = (status: number, outcome: keyof typeof RECEIPTS): Reply =>
  notice(status, 'Thank you for your report', RECEIPTS[outcome]);
