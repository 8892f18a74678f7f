import type { Link } from '../../../lambdas/api/types.js';
import type { ShownSettingName } from '../../../lambdas/contract/link-fields.js';
import { describeDelay, isPermanent } from '../sdk/delay.js';
import { formatMinute, formatTable, type Cell } from './terminal/table.js';
import { formatCount } from './terminal/text.js';

/** Every status that holds, as one word, so that it stays one column of a table. */
export const formatStatus = ({ statuses }: Pick<Link, 'statuses'>): string => statuses.join('+');

/** A warning for links that were just disabled, if browsers may go on following them. */
export const describeKeptRedirects = (links: readonly Link[]): string | undefined =>
  links.some(isPermanent) ? describeDelay(links) : undefined;

function formatRule({ name, if: { query = {}, from, until, ...lists }, url }: Link['rules'][number]): string {
  const conditions = [
    ...Object.entries(lists).map(([kind, values]) => `${kind} ${values.join(', ')}`),
    ...Object.entries(query).map(([parameter, value]) => `?${parameter}=${value}`),
    ...(from ? [`from ${formatMinute(from)}`] : []),
    ...(until ? [`until ${formatMinute(until)}`] : []),
  ];
  return `${name} (${conditions.join('; ')}) → ${url}`;
}

function formatSplit(split: Link['split']): string[] {
  const total = split.reduce((sum, { weight }) => sum + weight, 0);
  return split.map(({ name, weight, url }) => `${name} (${Number(((100 * weight) / total).toFixed(1))}%) → ${url}`);
}

const formatClicks = ({ clicks, clicks_imported }: Link): string =>
  formatCount(clicks) + (clicks_imported > 0 ? ` (${formatCount(clicks_imported)} imported)` : '');

/** A row for each value that is set, so that a plain link shows none. */
const rowsIfSet = (label: string, ...values: Cell[]): Cell[][] =>
  values.flatMap((value) => (value ? [[label, value]] : []));

export function formatLink(link: Link): string[] {
  const settings = {
    url: link.url,
    owner: link.owner,
    title: link.title,
    tags: link.tags.join(', ') || null,
    redirect_status: link.redirect_status,
    forward_query: link.forward_query ? ", with the visitor's query" : '',
    expires_at: link.expires_at ? formatMinute(link.expires_at) : 'never',
    starts_at: link.starts_at && formatMinute(link.starts_at),
    before_url: link.before_url,
    expired_url: link.expired_url,
    rules: link.rules.map(formatRule),
    split: formatSplit(link.split),
    max_clicks: link.max_clicks && `${formatCount(link.used_clicks)} of ${formatCount(link.max_clicks)} used`,
    external_id: link.external_id,
  } satisfies Record<ShownSettingName, Cell | Cell[]>;
  return formatTable([
    ['Short URL', link.short_url],
    ...rowsIfSet('Id', link.id === link.code ? null : link.id),
    ['Destination', settings.url],
    ...rowsIfSet('Rule', ...settings.rules),
    ...rowsIfSet('Split', ...settings.split),
    ['Title', settings.title],
    ['Tags', settings.tags],
    ['Status', formatStatus(link)],
    ['Clicks', link.clicks_unavailable ? 'unavailable' : formatClicks(link)],
    ...rowsIfSet('Last click', link.last_clicked_at && formatMinute(link.last_clicked_at)),
    ...rowsIfSet('Click limit', settings.max_clicks),
    ...rowsIfSet('Password', link.has_password ? 'yes' : null),
    ['Redirect', `${settings.redirect_status}${settings.forward_query}`],
    ...rowsIfSet('Starts', settings.starts_at),
    ...rowsIfSet('Until then', settings.before_url),
    ['Expires', settings.expires_at],
    ...rowsIfSet('Afterwards', settings.expired_url),
    ...rowsIfSet('External id', settings.external_id),
    ['Owner', settings.owner],
    ['Created', formatMinute(link.created_at)],
    ['Updated', formatMinute(link.updated_at)],
  ]);
}
