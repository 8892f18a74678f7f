import { hash } from 'node:crypto';
import { content, type Reply, type ReplyHeaders } from '../platform/http.js';
import { html, type Markup } from './html.js';

const STYLE = `
:root{color-scheme:light dark;--page:#f6f7f9;--card:#fff;--text:#171a21;--soft:#5a6272;--line:#dcdfe6;--brand:#3b4fd8;--on-brand:#fff;--warn:#a8400a}
@media(prefers-color-scheme:dark){:root{--page:#101218;--card:#1a1d26;--text:#eceef3;--soft:#a0a8b8;--line:#323746;--brand:#97a5ff;--on-brand:#101218;--warn:#ffb27a}}
*{box-sizing:border-box}
body{margin:0;padding:12vh 1rem 2rem;background:var(--page);color:var(--text);font:1rem/1.55 system-ui,sans-serif}
main{max-width:34rem;margin:auto;padding:2rem;background:var(--card);border:1px solid var(--line);border-radius:14px;overflow-wrap:anywhere}
h1{margin:0 0 .5rem;font-size:1.4rem;line-height:1.25}
p{margin:.5rem 0;color:var(--soft)}
.warning{color:var(--warn)}
form>p{margin-bottom:.75rem}
.destination{margin:1.25rem 0;padding:.9rem 1rem;max-height:14rem;overflow:auto;background:var(--page);border-radius:8px;font-size:.9rem}
.destination strong{display:block;color:var(--text);font-size:1.1rem}
.button,button{display:inline-block;padding:.6rem 1.1rem;border:1px solid var(--line);border-radius:8px;background:none;color:var(--text);font:inherit;font-weight:600;text-decoration:none;cursor:pointer}
.primary{border-color:var(--brand);background:var(--brand);color:var(--on-brand)}
.choices{display:flex;flex-wrap:wrap;gap:.75rem}
.choices>*{flex:auto;text-align:center}
.back{margin:1.25rem 0 0}
a{color:var(--brand)}
details{margin-top:1.5rem;padding-top:1rem;border-top:1px solid var(--line)}
summary{color:var(--soft);cursor:pointer}
label{display:block;margin-top:.75rem}
input,textarea{display:block;width:100%;margin:.35rem 0 .75rem;padding:.6rem;border:1px solid var(--soft);border-radius:8px;background:var(--page);color:inherit;font:inherit}
textarea{resize:vertical}
@media(max-width:30rem){body{padding-top:1.5rem}main{padding:1.25rem}}
`;

const POLICY = [
  "default-src 'none'",
  `style-src 'sha256-${hash('sha256', STYLE, 'base64')}'`,
  "img-src 'self'",
  "base-uri 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** Browsers apply `form-action` to the redirects after a post too, so a form that leads to a destination has none. */
export const FORM_LEADS_ANYWHERE = { 'content-security-policy': POLICY };

/** A whole page for visitors. It runs no script, and loads nothing from another host. */
export function page(status: number, title: string, main: Markup, headers?: ReplyHeaders): Reply {
  const head = html`<meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <meta name="robots" content="noindex" />
    <title>${title}</title>`;
  const body = `<!doctype html><html lang="en"><head>${head.text}<style>${STYLE}</style></head><body><main>${main.text}</main></body></html>`;
  return content(status, 'text/html; charset=utf-8', body, {
    'content-security-policy': `${POLICY}; form-action 'self'`,
    ...headers,
  });
}

/** A page whose title is also its heading. */
export function titledPage(status: number, title: string, text: Markup, headers?: ReplyHeaders): Reply {
  const heading = html`<h1>${title}</h1>`;
  return page(status, title, html`${heading} ${text}`, headers);
}
