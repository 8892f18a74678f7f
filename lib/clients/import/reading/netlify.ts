import { quote } from '../../sdk/text.js';
import { splitShortUrl } from '../../sdk/short-url.js';
import type { Redirect, RedirectFormat } from './redirect-reader.js';

const START = /^(\/|https?:\/\/)\S*(?<![,;|])\s+\S/;
const RULE = /^\/\S*\s+(\S+=\S*\s+)*(\/|https?:\/\/)|^https?:\/\/\S+\s+\S+\s+\d{3}!?(\s|$)/;
const PATTERN = /\*|(^|\/):/;

/** `from [query] to [status] [conditions]` */
function parseRule([from = '', ...rest]: readonly string[]): Redirect {
  const [to = '', ...options] = rest;
  const status = /^(\d{3})!?$/.exec(options[0] ?? '')?.[1];
  const [condition] = options.slice(status ? 1 : 0);
  const fail = (problem: string): Redirect => ({ problem, from, covers: toPathPattern(from) });
  if (rest.length === 0) return { problem: 'not a rule such as "/from https://example.com/to".' };
  if (PATTERN.test(splitShortUrl(from).code)) {
    return fail(`${quote(from)} has a wildcard or a placeholder, and a link has one code. List its paths.`);
  }
  if (/^[^/]*=/.test(to)) return fail('the rule depends on the query, and a code does not.');
  if (condition) return fail(`the rule holds only for ${quote(condition)}, and its link would be for everyone.`);
  if (status && !status.startsWith('3')) return fail(`the rule answers ${status}, and is no redirect.`);
  return { from, to, status };
}

function toPathPattern(from: string): RegExp {
  const escaped = splitShortUrl(from).code.replace(/[$()+.?[\\\]^{|}]/g, '\\$&');
  // Only the last star is a wildcard. `/docs/*` covers `/docs` too.
  const source = escaped.replace(/(^|\/):[^/]*/g, '$1[^/]+').replace(/\*(?!$)/g, '\\*');
  return new RegExp(`^${source.replace(/\/\*$/, '(/.*)?').replace(/(?<!\.)\*$/, '.*')}$`);
}

export const netlify: RedirectFormat = {
  name: 'Netlify',
  note: "Reading a _redirects file. A rule without a status becomes a 302, and no link forwards a visitor's query.",
  matches: (head) => START.test(head[0] ?? '') && head.some((text) => RULE.test(text) && !text.endsWith(';')),
  async *parse(lines) {
    for await (const line of lines) {
      const words = line.text.replace(/(^|\s)#.*/, '').match(/\S+/g);
      if (words) yield [line, parseRule(words)];
    }
  },
};
