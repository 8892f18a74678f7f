import type { LinkId } from '../codes/link-id.js';
import type { Reply } from '../platform/http.js';
import { html, type Markup } from './html.js';
import { page } from './layout.js';
import { errorAlert } from './notices.js';
import { reportForm } from './report.js';
import { WARNING_TITLE, warningChoices } from './warning.js';

/** The host comes first and in its ASCII form, which exposes look-alike letters. */
const destination = (url: string): Markup =>
  html`<p class="destination" dir="ltr" tabindex="0">
    <strong>${new URL(url).host || new URL(url).protocol}</strong> ${url}
  </p>`;

interface Interstitial {
  readonly id: LinkId;
  /** This visitor's destination. */
  readonly url: string;
  /** Where Continue goes: back through the short link, so that the click is counted. */
  readonly continuePath: string;
  /** The visitor has pressed Continue, but its token no longer holds. */
  readonly isRepeat: boolean;
}

const repeatNotice = errorAlert('The destination may have changed since you last saw it. Check it again.');

/** The title is left out: owners use it for their own notes. */
export function previewPage({ id, url, continuePath, isRepeat }: Interstitial, varies: boolean): Reply {
  const main = html`<h1>Where this link leads</h1>
    ${isRepeat ? repeatNotice : ''}
    <p>The short link <bdi>/${id.code}</bdi> takes you to:</p>
    ${destination(url)} ${varies ? html`<p>It may take other visitors elsewhere.</p>` : ''}
    <a class="button primary" href="${continuePath}" rel="nofollow noreferrer">Continue</a>
    ${reportForm(id)}`;
  return page(200, 'Link preview', main);
}

export function warningPage({ id, url, continuePath, isRepeat }: Interstitial): Reply {
  const main = html`<h1 class="warning">${WARNING_TITLE}</h1>
    ${isRepeat ? repeatNotice : ''}
    <p>It has been flagged as possibly harmful or misleading. Go on only if you trust where it leads:</p>
    ${destination(url)}
    ${warningChoices(html`<a class="button" href="${continuePath}" rel="nofollow noreferrer">Continue anyway</a>`)}
    ${reportForm(id)}`;
  return page(200, WARNING_TITLE, main);
}
