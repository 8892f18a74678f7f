import type { ErrorBody } from '../../../../lambdas/api/types.js';
import { describeLinkId } from '../../sdk/link-id.js';
import { capitalised, formatDays, formatTime, formatWait } from '../format.js';

/** Fields that the forms do not call by the API's name. */
const fieldNames: Partial<Record<string, string>> = {
  url: 'URL',
  expires_at: 'expiry',
  starts_at: 'start',
  before_url: 'URL before the start',
  expired_url: 'URL after expiry',
  max_clicks: 'click limit',
  redirect_status: 'redirect',
  creates_per_hour: 'hourly limit',
  tags: 'list of tags',
  countries: 'country',
  languages: 'language',
  q: 'search',
  from: 'start of the period',
  until: 'end of the period',
  to: 'end of the period',
  tz: 'time zone',
};

/** Such as `title`, `tags.0` or `rules.0.if.languages.1`. The API counts from 0, and the editor from 1. */
function nameField(path: string): string {
  const [field = '', index, ...inner] = path.split('.');
  const name = (key: string) => `the ${fieldNames[key] ?? key.replaceAll('_', ' ')}`;
  if (field === 'tags' && index) return 'a tag';
  if (!index || (field !== 'rules' && field !== 'split')) return name(field);
  const item = `${field === 'rules' ? 'rule' : 'variant'} ${Number(index) + 1}`;
  const part = inner.find((key) => key !== 'if');
  return part ? `${name(part)} in ${item}` : item;
}

const QUOTED = /("(?:[^"\\]|\\.)*")/;
const FIELD = /^"[a-z_]+[".]/;

/** The API quotes both its fields and what was typed. These words stand next to the latter. */
const BEFORE_TYPED = /(\b(alias|name|is|id|tag|owner|team,|scheme|holds|be) |\((in )?)$/;
const AFTER_TYPED = /^ (is (reserved|one of the service|not a domain)|owns )/;

const day = (date: string) => (Number.isNaN(Date.parse(date)) ? date : formatDays(date, date));

const phrases: [RegExp, (...match: string[]) => string][] = [
  [/\d{4}-\d\d-\d\dT[\d:.]+Z/g, formatTime],
  [/^from \(.*\) is after to \(.*/g, () => 'The period must start before it ends.'],
  [/^(\S+) to (\S+)(?= is \d+ days)/g, (_, from, to) => `${day(from)} to ${day(to)}`],
  [/ with interval=hour/g, () => ' by the hour'],
  [/\bin (\d+) s\b/g, (_, seconds) => formatWait(Number(seconds))],
  [/(?<=the link )~[\w-]+/g, describeLinkId],
  [/ Send null for no password\.| GET \/v1.*/g, () => ''],
  [/\bSend (?=a|one)/g, () => 'Enter '],
  [/\(in $/g, () => '('],
  [/^If-Match is stale.*/g, () => 'The link has changed in the meantime. Reload it, then try again.'],
];

/** An error of the API in the words of the forms, with the viewer's time zone. What the viewer typed stays as it is. */
export function rewordError({ error, message }: ErrorBody): string {
  const parts = (error === 'precondition_failed' ? message.replaceAll('"', '') : message).split(QUOTED);
  return parts
    .map((part, index) => {
      if (index % 2 === 0) return phrases.reduce((text, [phrase, reword]) => text.replace(phrase, reword), part);
      const [before = '', , after = ''] = parts.slice(index - 1);
      if (!FIELD.test(part) || BEFORE_TYPED.test(before) || AFTER_TYPED.test(after)) return part;
      const name = nameField(part.slice(1, -1));
      return (index === 1 && before === '') || before.endsWith('. ') ? capitalised(name) : name;
    })
    .join('')
    .replace(/^The URL in the (?=URL)/, 'The ')
    .replace(/(?<=lacks this password or )the /, '');
}
