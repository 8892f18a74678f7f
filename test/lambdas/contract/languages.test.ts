// Related language tags, through the origin's answer and the edge function's built text.
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { limits } from '../../../lambdas/contract/limits.js';
import { checkConsistent } from '../../../lambdas/core/links/consistency.js';
import { edgeFunctionFile } from '../../../lib/artifacts.js';
import { ViewerResponseFunction } from '../../../lib/local/edge/viewer-function.js';
import { buildLargestRules } from '../../../lib/tools/smoke/largest-plan.js';
import { askOrigin, NOW } from '../../support/edge-cases.js';

const URL = 'https://example.com/';
const edge = new ViewerResponseFunction(readFileSync(edgeFunctionFile, 'utf8'), 'all', { now: () => NOW });
const toRule = (tag, more) => ({ name: tag, if: { languages: [tag], ...more }, url: URL + tag });
const toVisitor = (language, headers) => ({
  headers: { 'accept-language': language, ...headers },
  address: '192.0.2.1',
  query: '',
  target: '/a',
});

/** The tag of the rule that the visitor gets, or an empty string. The edge and the origin must agree on it. */
async function findTag(rules, language, headers) {
  const [link, visitor] = [{ code: 'a', url: URL, rules }, toVisitor(language, headers)];
  const cached = await askOrigin(link, toVisitor(''), true);
  const { location } = edge.run(visitor, { status: 302, headers: cached.headers }).response.headers;
  expect((await askOrigin(link, visitor, false)).headers.location).toBe(location);
  return location.slice(URL.length);
}

test.each([
  ['zh-hk', 'zh-HK zh-Hant-HK zh-Hant yue-Hant-HK', 'zh zh-TW zh-Hant-TW zh-CN zh-Hans zh-Hans-HK'],
  ['zh-tw', 'zh-TW zh-Hant-TW zh_Hant_TW zh-Hant', 'zh zh-CN zh-Hans zh-Hans-CN zh-Hans-TW zh-HK zh-Hant-HK'],
  ['zh-cn', 'zh-CN zh-Hans-CN zh-Hans', 'zh-TW zh-Hant zh-Hant-CN zh-Hans-SG'],
  ['zh-hant', 'zh-Hant zh-Hant-US zh-TW zh-HK zh-MO', 'zh zh-CN zh-SG zh-Hans-HK'],
  ['zh-hans', 'zh zh-CN zh-SG zh-Hans-HK', 'zh-TW zh-HK zh-Hant zh-Hant-CN yue'],
  ['zh-hant-tw', 'zh-TW zh-Hant-TW zh-Hant', 'zh-HK zh-CN zh'],
  ['zh-hans-hk', 'zh-Hans-HK', 'zh-HK zh-CN'],
  ['zh', 'zh zh-TW zh-Hans-CN yue-HK', 'ja'],
  ['no', 'no no-NO nb nb-NO nn-NO', 'da sv nl'],
  ['no-no', 'nb-NO nn-NO', 'nb-SJ'],
  ['nb', 'nb-NO no no-NO', 'nn nn-NO'],
  ['nn', 'nn-NO', 'no nb'],
  ['he', 'he-IL iw iw-IL', 'yi'],
  ['iw-il', 'he-IL iw-IL', 'he'],
  ['tl', 'fil fil-PH tl-PH', 'fi'],
  ['fil', 'tl tl-PH', 'fi'],
  ['id', 'in in-ID', 'ms'],
  ['sr-rs', 'sr-Cyrl-RS sr-Latn-RS', 'sr-ME sr-Latn-BA hr'],
  ['sr-latn', 'sr-Latn-RS sr-ME', 'sr sr-RS sr-Cyrl-ME'],
  ['pa-arab', 'pa-PK', 'pa pa-IN'],
  ['es-419', 'es-419 es-MX es-AR', 'es es-ES'],
  ['pt-br', 'pt-BR pt-Latn-BR', 'pt pt-PT pt-Latn'],
  ['de-ch-1996', 'de-CH-1996', 'de-CH de'],
  ['de-ab-cd', 'de-ab-cd', 'de'],
  ['und-latn', 'und-Latn', 'en en-US'],
])('a rule for %s covers %s, but not %s', async (tag, covered, others) => {
  const found = [];
  for (const language of `${covered} ${others}`.split(' ')) {
    if (await findTag([toRule(tag)], language)) found.push(language);
  }
  expect(found.join(' ')).toBe(covered);
});

test.each([
  ['no nn', 'nn-NO', 'nn'],
  ['no nn', 'nb-NO', 'no'],
  ['nb no', 'no', 'no'],
  ['no nb-no', 'nb-NO', 'nb-no'],
  ['no nb-no', 'nb', 'no'],
  ['zh-hant zh-hk', 'zh-HK', 'zh-hk'],
  ['zh-hans zh', 'zh', 'zh'],
  ['zh-hk zh', 'zh-Hant-HK', 'zh-hk'],
  ['zh-tw zh-hk', 'zh-Hant-HK', 'zh-hk'],
])('of rules for %s, a visitor with %s gets %s', async (tags, language, expected) => {
  const rules = tags.split(' ').map((tag) => toRule(tag));
  expect(await findTag(rules, language)).toBe(expected);
});

test('a later rule that names a related tag takes only the visitors who meet all its conditions', async () => {
  const rules = [toRule('no'), toRule('nn', { countries: ['SE'] })];
  expect(await findTag(rules, 'nn', { 'cloudfront-viewer-country': 'SE' })).toBe('nn');
  expect(await findTag(rules, 'nn', { 'cloudfront-viewer-country': 'NO' })).toBe('no');
});

/** Rules that bring the plan to its limit, with Traditional Chinese in place of the first one's condition. */
function fillPlan() {
  const [first, ...rest] = buildLargestRules(URL);
  const freed = `rule=${first.if.query.rule}`.length - ' zh-hant '.length;
  return [{ name: first.name + 'x'.repeat(freed), if: { languages: ['zh-hant'] }, url: first.url }, ...rest];
}

const manyTags = Array.from({ length: limits.rules }, (_, at) => ({
  name: `r${at}`,
  if: { languages: ['zh-hant', 'zh-hans', 'es-419', 'no-no', 'sr-rs', 'sr-latn', 'he-il', 'pt-br'] },
  url: `${URL}zh-hant`,
}));

test.each([
  ['conditions', () => manyTags],
  ['headers', fillPlan],
])('a link whose %s have no room for related tags stays valid, and the origin chooses for it', async (_, build) => {
  const link = { code: 'a', url: URL, rules: build() };
  expect(() => checkConsistent(link)).not.toThrow();
  const { headers } = await askOrigin(link, toVisitor('zh-TW'), true);
  expect(headers).toMatchObject({ location: link.rules[0].url, 'cache-control': 'no-store' });
  expect([headers['x-link-variant'], headers['x-link-plan']]).toEqual([link.rules[0].name, undefined]);
});
