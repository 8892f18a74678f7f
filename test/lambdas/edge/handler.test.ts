// The edge function's built text, as the local edge runs it.
import { readFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { describeVisitor } from '../../../lambdas/contract/visitor.js';
import { edgeFunctionFile } from '../../../lib/artifacts.js';
import { ViewerResponseFunction } from '../../../lib/local/edge/viewer-function.js';
import { AGENTS } from '../../support/agents.js';
import { BROKEN_PLANS, NOW, sampleCases } from '../../support/edge-cases.js';
import { scale } from '../../support/scale.js';

const text = readFileSync(edgeFunctionFile, 'utf8');
const load = (code) => new ViewerResponseFunction(code, 'all', { now: () => NOW });
const edge = load(text);

const run = (headers, { query = '', ...visitor } = {}, on = edge) =>
  on.run({ headers: {}, address: '192.0.2.1', query, target: `/a?${query}`, ...visitor }, { status: 302, headers });

/** The rules as docs/routing.md words them, with the platform's own parsers. */
function holds({ countries, systems, devices, languages, query = {}, from, until }, { headers, query: sent }) {
  const [, system, device] = Object.values(AGENTS).find(([agent]) => agent === headers['user-agent']);
  const language =
    { 'de-AT,en;q=0.9': 'de-at', 'en;q=0.5, DE-ch': 'de-ch', 'de;q=0': '' }[headers['accept-language']] ??
    headers['accept-language']?.toLowerCase();
  return [
    countries?.includes(headers['cloudfront-viewer-country']),
    systems?.includes(system),
    devices?.includes(device),
    languages?.some((tag) => `${language}-`.startsWith(`${tag}-`) || (tag === 'zh-hans' && language === 'zh')),
    Object.entries(query).every(([name, value]) => new URLSearchParams(sent).getAll(name).includes(value)),
    from && Date.parse(from) <= NOW,
    until && NOW < Date.parse(until),
  ].every((result) => result !== false);
}

test('it is under 10 KB', () => expect(Buffer.byteLength(text)).toBeLessThan(10_000));

test("the edge gives what the origin would, from a stranger's cached answer, by the first rule that holds", async () => {
  const kinds = new Set();
  for (const { link, visitor, cached, location } of await sampleCases(scale(1000, 3000))) {
    const { response, logData } = run(cached, visitor);
    expect(response.headers.location).toBe(location);
    expect(Object.keys(response.headers).sort()).toEqual(['cache-control', 'location', 'x-link-code']);
    if (!Object.values(AGENTS).some(([agent]) => agent === visitor.headers['user-agent'])) continue;
    const variant = logData.replace(/^\S+ /, '');
    const expected = link.rules.find((rule) => holds(rule.if, visitor))?.name;
    expect(expected ? [expected] : link.split.length > 0 ? link.split.map(({ name }) => name) : ['default']).toContain(
      variant,
    );
    kinds.add(variant.replace(/ \d+/, ''));
  }
  expect(kinds).toEqual(new Set(['règle😀', 'v|', 'default']));
});

test.each(BROKEN_PLANS)('the plan %s gives the default destination, and is logged without a variant', (plan) => {
  expect(run({ location: 'https://example.com/', 'x-link-id': 'a', 'x-link-plan': plan })).toEqual({
    response: { status: 302, headers: { location: 'https://example.com/', 'cache-control': 'private, no-store' } },
    logData: 'a',
  });
});

test.each([
  [{ 'sec-purpose': 'prefetch' }, {}, 'a.prefetch default'],
  [{ 'sec-purpose': 'prefetch;prerender' }, { 'x-link-variant': 'before' }, 'a.prefetch before'],
  [{ purpose: 'prefetch' }, { 'x-link-plan': 'null|' }, 'a.prefetch'],
  [{ 'x-purpose': 'preview' }, {}, 'a.prefetch default'],
  [{ 'x-moz': 'prefetch' }, {}, 'a.prefetch default'],
  [{ 'x-moz': 'microsummary' }, {}, 'a default'],
  [{ 'cloudfront-viewer-city': 'S%C3%A3o%20Paulo' }, {}, 'a default\tS%C3%A3o%20Paulo'],
  [{ 'cloudfront-viewer-city': 'Lyon' }, { 'x-link-plan': 'null|' }, 'a'],
])('a request with %j for an answer with %j is logged as "%s"', (headers, cached, logged) => {
  expect(run({ location: 'https://example.com/', 'x-link-id': 'a', ...cached }, { headers }).logData).toBe(logged);
});

test("an answer that is not a link's is left alone", () => {
  expect(run({ location: '/app/' })).toEqual({ response: { status: 302, headers: { location: '/app/' } } });
});

test("a visitor is one however its IPv6 address is spelt, and whatever the address's second half", () => {
  const identify = (address) => describeVisitor({ address, header: () => '' }).identity;
  const same = ['2001:db8::1', '2001:0DB8:0:0:0:0:0:2', '2001:db8:0:0:a:b::', '2001:db8::a:b:c:d'];
  expect(new Set(same.map(identify)).size).toBe(1);
  expect(new Set([same[0], '2001:db8::1:a:b:c:d', '192.0.2.1', '192.0.2.2'].map(identify)).size).toBe(4);
});

test.each([
  ['throws', 'throw new Error();', 503, 'FunctionExecutionError'],
  [
    'sets a header of CloudFront',
    "event.response.headers['x-cache'] = { value: 'a' };",
    502,
    'FunctionValidationError',
  ],
  ['sets a line break', "event.response.headers.location = { value: 'a\\nb' };", 502, 'FunctionValidationError'],
])('the stand-in fails a function that %s, as CloudFront does', (_, body, status, failure) => {
  const broken = load(`function handler(event) { ${body} return event.response; }`);
  expect(run({}, {}, broken)).toMatchObject({ response: { status }, failure });
});
