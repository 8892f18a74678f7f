// Tells from a column's name and cell whether it may keep visitors out or send them elsewhere. A table for a mail merge
// has columns of its own, such as "Country" or "Mobile", so an unknown name alone is no reason to stop a row.
import { tryParseJson } from '../../sdk/text.js';
import { isBlank, normaliseCell, toText } from '../values/scalars.js';
import { toWords } from './names.js';

const anyOf = (words: string): string => words.trim().split(/\s+/).join('|').replaceAll('_', ' ');

const SECRET = /pass ?(w|phrase|code)|kennwort|mot de passe|contraseña|wachtwoord|secret(?!ar)|\b(pin|pwd?|pass)\b/;

/** Parts of a name that restrict or route a link wherever its cell is set. */
const CLOSING = new RegExp(
  anyOf(String.raw`
    protect private restrict disabl deactiv inactive suspend paused revoke delet remov trash archiv quarantin unsafe
    malicious malware phishing abuse expir ablauf gesperrt gültig allow (white|black|deny|block)_?list captcha requir
    schedul embargo cloak targeting fallback rotat visibility permission authenticat authori[sz]
    (valid|active|available|live|open|publish)_?(from|since|after|before|to\b|till|until|through|for\b|hours|at\b)
    not_?(before|after) (one_?time|single_?use) max_?(imum_)?(click|visit|hit|use|view|open|scan) domain_id
    (redirect|routing)_?rule a_?b_?test test_variant members_only regex wildcard subpath`) +
    String.raw`|\b(is ?)?(${anyOf(`
    ban banned blocked lock locked closed hidden draft flagged spam nsfw auth sso acl roles access gated paywall ttl limit
    quota once burn until starts? begins? ends? deadline rules? conditions? split variants geo proxy rewrite`)})\b`,
);

/** Names that close a link unless their cell says yes. */
const OPENING = /^(is ?|link )?(active|enabled|public|published|live|valid|approved|visible|aktiv|actif|activo)$/;

/** Names that route a link if their cell holds a URL. */
const ROUTING =
  /\b(ios|iphone|ipad|apple|android|google|windows|mac|macos|linux|mobile|tablet|desktop|devices?|countr(y|ies)|languages?|locale|region|variant|alt|alternate|alternative|backup|deep ?links?|redirects?|destinations|targets|before|after|else)\b/;

/** Names of conditions, if they hold a list or an object. */
const CONDITION = /\b(has|missing|if|when|unless|only|except|where|match(es|ers?)?|filters?|criteria|constraints?)$/;
/** What a condition can test, as in `{"type": "cookie"}` or `{"cookie": "beta"}`. */
const TESTED = /^(headers?|cookies?|user ?agents?|referr?ers?|operator)$/;

/** Cells that say so themselves, whatever their column is called. */
const CLOSED = /^(disabled|deactivated|inactive|banned|blocked|suspended|paused|expired|deleted|private|protected)$/;

const isNo = (text: string): boolean =>
  isBlank(text) ||
  /^(false|f|no|n|nein|non|off|0([.,]0+)?(e\+?0+)?|falsch|faux|falso|\[\]|\{\})$/.test(normaliseCell(text));

const isUnset = (text: string): boolean =>
  isNo(text) || /^(never|unlimited|public|open|all|any|everyone|0000-00-00.*)$/.test(normaliseCell(text));

export const isSecretName = (name: string): boolean => SECRET.test(toWords(name));

/** The test of a column's cells. The work on its name is done once, and not for each row. */
export function createRestrictionTest(name: string): (cell: string) => boolean {
  const words = toWords(name);
  if (/^(last|utm) /.test(words)) return () => false;
  if (OPENING.test(words)) return (cell) => isNo(cell) || CLOSED.test(normaliseCell(cell));
  if (SECRET.test(words)) return (cell) => !isNo(cell);
  if (CLOSING.test(words)) return (cell) => !isUnset(cell);
  const mayRoute = ROUTING.test(words);
  return (cell) =>
    (mayRoute && /:\/\/|\w\.\w+\//.test(cell)) ||
    CLOSED.test(cell.toLowerCase()) ||
    (/^[[{]/.test(cell) && (CONDITION.test(words) ? !isNo(cell) : holdsRestriction(tryParseJson(cell))));
}

/** Looks inside JSON, such as `{"options": {"pin": 1234}}`. A list of objects with URLs is a list of destinations. */
function holdsRestriction(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (Array.isArray(value)) return value.some((item) => 'url' in Object(item) || holdsRestriction(item));
  return Object.entries(value).some(([name, part]) => {
    const cell = toText(part);
    // One country may be a recipient's. A list of countries is a condition.
    const isTested =
      TESTED.test(toWords(name === 'type' ? cell : name)) || (Array.isArray(part) && ROUTING.test(toWords(name)));
    return createRestrictionTest(name)(cell) || (isTested && !isNo(cell));
  });
}
