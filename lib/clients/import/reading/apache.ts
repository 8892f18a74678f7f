import { quote } from '../../sdk/text.js';
import { toLiteralPath, type Redirect, type RedirectFormat } from './redirect-reader.js';

const START = /^(Redirect(Match|Permanent|Temp)?\s+(\w+\s+)?["'(/^]|Rewrite(Engine|Base|Cond|Rule)\s|<IfModule\s)/i;
const WORD = /"(?:\\.|[^"\\])*"|'[^']*'|(?:\\.|\S)+/g;
const STATUS = /^(\d{3}|permanent|temp|seeother|gone)$/i;
const STATUSES: Partial<Record<string, string>> = { permanent: '301', temp: '302', seeother: '303', gone: '410' };
/** Flags that change nothing about who is sent where, apart from the query. */
const PLAIN_FLAG = /^(r(edirect)?(=.*)?|l|last|end|nc|nocase|ne|noescape|qsa|qsappend|qsd|qsdiscard)$/i;

function toRedirect(from: string, to: string, word: string | undefined, forwardsQuery: boolean): Redirect {
  const status = STATUSES[word?.toLowerCase() ?? 'temp'] ?? word;
  if (status?.startsWith('3')) return { from, to, status, forwardsQuery };
  return { from, problem: `the rule answers ${status ?? ''}, and is no redirect.` };
}

/** `Redirect [status] path URL`. The status may be in the name, as in `RedirectPermanent`. */
function parseRedirect(name: string, words: readonly string[]): Redirect {
  const [status, path = '', to = '', extra] = STATUS.test(words[0] ?? '')
    ? words
    : [/permanent/i.exec(name)?.[0], ...words];
  const isPattern = /match/i.test(name);
  const from = isPattern ? toLiteralPath(path) : path;
  if (from === undefined)
    return { problem: `${name} ${quote(path)} is a pattern, and a link has one code. List its paths.` };
  if (extra ?? !from.startsWith('/')) return { problem: `not a rule such as "${name} /from https://example.com/to".` };
  if (isPattern && /\$\d/.test(to)) return { from, problem: `${quote(to)} holds a variable, and a link has one URL.` };
  return toRedirect(from, to, status, !to.includes('?'));
}

/** `RewriteRule pattern URL [flags]` */
function parseRewrite([pattern = '', target = '', list = '']: readonly string[], folder: string): Redirect {
  const path = toLiteralPath(pattern);
  if (path === undefined) {
    return { problem: `RewriteRule ${quote(pattern)} is a pattern, and a link has one code. List its paths.` };
  }
  const from = path.startsWith('/') ? path : folder + path;
  const fail = (cause: string): Redirect => ({ from, problem: `RewriteRule ${cause}.` });
  const flags = list.match(/[^[\],\s]+/g) ?? [];
  const unknown = flags.find((flag) => !PLAIN_FLAG.test(flag));
  const redirect = flags.find((flag) => /^r/i.test(flag));
  if (unknown) return fail(`has the flag ${quote(unknown)}, which a link cannot follow`);
  if (/(?<!\\)[$%][\d{]/.test(target)) return fail(`leads to ${quote(target)}, which holds a variable`);
  const isWhole = /^https?:\/\//i.test(target);
  if (target === '-' || !(redirect ?? isWhole)) return fail('is a rewrite inside the server, and no redirect');
  // A question mark at the end only drops the visitor's query.
  const to = (isWhole || target.startsWith('/') ? '' : folder) + target.replace(/\\(.)|\?$/g, '$1');
  const forwardsQuery = !/qsd/i.test(list) && (/qsa/i.test(list) || !target.includes('?'));
  return toRedirect(from, to, redirect?.split('=')[1], forwardsQuery);
}

export const apache: RedirectFormat = {
  name: 'Apache',
  note: "Reading Apache's redirects. A link answers at its own path only, where Redirect also covers the paths below.",
  matches: (head) => head.some((text) => START.test(text)),
  async *parse(lines) {
    /** For each open section, its name if it limits the rules inside. */
    const sections: (string | undefined)[] = [];
    const rewriting: { folder: string; condition?: string; off?: string } = { folder: '/' };
    let text = '';
    for await (const line of lines) {
      text += line.text.replace(/\\$/, '');
      if (line.text.endsWith('\\')) continue;
      const tokens = text.replace(/(^|\s)#.*/, '').match(WORD) ?? [];
      const [name = '', ...words] = tokens.map((word) => word.replace(/^(["'])(.*)\1$/, '$2'));
      const [first = ''] = words;
      const limit = (rule: Redirect, condition = sections.findLast(Boolean)): Redirect =>
        condition ? { from: rule.from, problem: `${name} depends on ${quote(condition)}, and a link cannot.` } : rule;
      text = '';
      if (name.startsWith('</')) sections.pop();
      else if (name.startsWith('<'))
        sections.push(/^<(IfModule [^!]|VirtualHost)/i.test(`${name} ${first}`) ? undefined : tokens.join(' '));
      else if (/^RewriteBase$/i.test(name)) rewriting.folder = first.replace(/\/?$/, '/');
      else if (/^RewriteEngine$/i.test(name)) rewriting.off = /^off$/i.test(first) ? 'RewriteEngine Off' : undefined;
      else if (/^RewriteCond$/i.test(name)) rewriting.condition = tokens.join(' ');
      else if (/^Redirect(Match|Permanent|Temp)?$/i.test(name)) yield [line, limit(parseRedirect(name, words))];
      else if (/^RewriteRule$/i.test(name)) {
        yield [line, limit(parseRewrite(words, rewriting.folder), rewriting.condition ?? rewriting.off)];
        rewriting.condition = undefined;
      } else if (/^(Require (?!all granted)|Deny |Include|Redirect|RewriteR)/i.test(tokens.join(' '))) {
        yield [line, { problem: `${quote(name)} is not read, and may keep visitors out or send them elsewhere.` }];
      }
    }
  },
};
