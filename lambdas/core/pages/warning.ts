import { NOT_OPENED_PATH } from '../../contract/routes.js';
import type { Reply } from '../platform/http.js';
import { html, type Markup } from './html.js';
import { notice } from './notices.js';

export const WARNING_TITLE = 'Warning: this link may be unsafe';

/** The safe choice leads to a page of ours, since a link that was opened from mail has no history to go back in. */
export const warningChoices = (goOn: Markup): Markup =>
  html`<div class="choices"><a class="button primary" href="${NOT_OPENED_PATH}">Do not open it</a> ${goOn}</div>`;

export const notOpenedPage = (): Reply =>
  notice(200, 'The link was not opened', 'Nothing was sent to the site behind it. You can close this tab.');
