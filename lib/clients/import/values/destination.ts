import { parseAddress } from '../../../../lambdas/contract/address.js';
import { holdsSecondUrl, trimPastedUrl } from '../../../../lambdas/contract/pasted-url.js';
import { isWebUrl } from '../../../../lambdas/contract/urls.js';
import { quote } from '../../sdk/text.js';
import { ImportError, RowError } from '../errors.js';

const SCHEME = /^[a-z][a-z\d+-]*:(?!\d+(\/|$))/i;
/** Stricter than the API, which accepts a single word as a host. In a column of URLs, that is "Total" or "TBD". */
const HOST = /^(\/\/)?([^\s/?#@,;|]+\.(\p{L}{2,}|xn--[\w-]+)\.?|\d+(\.\d+){3}|[\w-]+(?=:\d))(:\d+)?([/?#]|$)/u;
const WEB_SCHEME = /^https?:\/\//i;

/** No host has one of these endings. */
const FILE_NAME =
  /^[^/?#]*\.(pdf|html?|php|aspx?|jsp|(doc|xls|ppt)x?|od[tsp]|rtf|epub|csv|txt|json|xml|ics|vcf|jpe?g|png|gif|svg|web[pm]|mp[34]|exe|dmg|apk)([?#]|$)/i;
const RELATIVE = /^(?!n\/a$)(\/(?!\/)|\.\.?\/|[\p{L}_-][^\s/:.]*\/)/iu;
/** `{{.Path}}`, `${id}`, `{first name}`, `{*}`, `[[id]]`, `<<id>>`, `%%id%%`, `*|ID|*`, `%s`, `/$1` and `/:id`. A GUID in braces is none. */
const TEMPLATE =
  /\{[{%][^{}]*[}%]\}|[$%]\{[^{}]*\}|\{(\*|\d|[a-z_][\w. -]{0,30})\}|(\[\[|<<|%%|\*\|)[a-z_][\w ]*(\]\]|>>|%%|\|\*)|%s(?!\w)|%user\w+%|(?<=\/)(\$\d\b|:[a-z]\w+(?=[*/?#]|$))/i;

const startsLikeUrl = (text: string): boolean => WEB_SCHEME.test(text) || (HOST.test(text) && !FILE_NAME.test(text));

export const looksLikeUrl = (cell: string): boolean => startsLikeUrl(trimPastedUrl(cell));

export const isRelative = (cell: string): boolean =>
  (RELATIVE.test(cell) || FILE_NAME.test(cell)) && !SCHEME.test(cell);

export function checkBase(base: string | undefined): void {
  if (!base || (startsLikeUrl(base) && !/[?#]/.test(base) && 'href' in parseAddress(base))) return;
  throw new ImportError(`The base ${quote(base)} is not the address of a site, such as https://example.com.`);
}

/** Completes a relative destination. `/shop` is at the root of the base's site, and `shop/a.html` is below the base. */
export function resolveUrl(cell: string, base: string | undefined): string | RowError {
  if (!isRelative(cell)) return cell;
  if (base)
    return (cell.startsWith('/') ? new URL(parseUrlCell(base)).origin : parseUrlCell(base).replace(/\/?$/, '/')) + cell;
  return new RowError(
    `${quote(cell)} is a path without a site. Write the whole URL, or name the site in the options.`,
    {
      hint: 'For example, give --base https://example.com.',
    },
  );
}

/** Another product fills a template in at each visit. Here, visitors would be sent to its very text. */
export function findTemplateError(cell: string): RowError | undefined {
  const [template] = TEMPLATE.exec(cell) ?? [];
  if (!template) return undefined;
  const advice = `If it is meant as text, write it as ${encodeURIComponent(template.replace(/\p{Surrogate}/gu, '')).replaceAll('*', '%2A')}.`;
  return new RowError(`the URL holds the template ${quote(template)}, which a link cannot fill in. ${advice}`);
}

/** The URL as the API will store it, which is what an existing link and a redirect are compared with. */
export function parseUrlCell(cell = ''): string {
  const text = trimPastedUrl(cell);
  if (!text) throw new RowError('no URL.');
  if (cell.startsWith('[hyperlink '))
    throw new RowError(`the cell is ${cell}. Remove the hyperlink, and type the URL.`);
  if (!startsLikeUrl(text) && !holdsSecondUrl(text)) {
    throw new RowError(
      `${quote(cell)} ${SCHEME.test(text) ? 'does not start with http:// or https://' : 'is not a URL'}.`,
    );
  }
  const address = parseAddress(WEB_SCHEME.test(text) ? text : `https://${text.replace(/^\/\//, '')}`);
  if ('href' in address) return address.href;
  // What stands before an @ may be a password.
  throw new RowError(`${text.includes('@') ? 'the URL' : quote(cell)} ${address.fault}.`);
}

/** The same, but also for a scheme such as `mailto:`. Only the service knows which of those it allows. */
export function parseAnyUrlCell(cell = ''): string {
  const address = parseAddress(cell);
  return 'href' in address && !isWebUrl(address.href) ? address.href : parseUrlCell(cell);
}
