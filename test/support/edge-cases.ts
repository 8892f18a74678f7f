// Seeded links and visitors for the edge function, and what the origin makes of them.
import fc from 'fast-check';
import { devices, systems } from '../../lambdas/contract/rules.js';
import { LinkId } from '../../lambdas/core/codes/link-id.js';
import { respondWithLink } from '../../lambdas/redirect/response.js';
import { AGENTS, MISLEADING_AGENTS } from './agents.js';

export const NOW = Date.parse('2031-01-01T00:00:00Z');

const some = (values) => fc.subarray(values, { minLength: 1 });
const time = fc.constantFrom(-1, 0, 1).map((ms) => new Date(NOW + ms).toISOString());
const tail = fc.constantFrom('', '?a=1', '?', '#top', '?a=\\|#"$&`');
const COUNTRIES = ['DE', 'FR', 'US'];
const PAIRS = [
  ['src', 'qr'],
  ['src', 'a b'],
  ['é', '日本😀'],
  ['flag', ''],
  ['a', 'b=%'],
];

const conditions = fc
  .subarray(
    Object.entries({
      countries: some(COUNTRIES),
      systems: some([...systems]),
      devices: some([...devices]),
      languages: some(['de', 'de-at', 'pt-br', 'zh-hant', 'zh-hans']),
      query: fc.subarray(PAIRS, { minLength: 1, maxLength: 2 }).map(Object.fromEntries),
      from: time,
      until: time,
    }),
    { minLength: 1, maxLength: 3 },
  )
  .chain((chosen) => fc.record(Object.fromEntries(chosen)));

const named = (prefix) => (items) =>
  items.map(({ tail, ...item }, at) => ({
    ...item,
    name: `${prefix} ${at}`,
    url: `https://example.com/${at}${prefix.length}${tail}`,
  }));

const links = fc.record({
  code: fc.constantFrom('a', 'b.example:é/x'),
  url: tail.map((end) => `https://example.com/${end}`),
  forward_query: fc.boolean(),
  rules: fc.array(fc.record({ if: conditions, tail }), { maxLength: 6 }).map(named('règle😀')),
  split: fc.oneof(
    fc.constant([]),
    fc
      .array(fc.record({ weight: fc.constantFrom(0.5, 1, 30, 1e6), tail }), { minLength: 2, maxLength: 10 })
      .map(named('v|')),
  ),
});

const parameter = fc.oneof(
  fc.constantFrom(...PAIRS).map((pair) => new URLSearchParams([pair]).toString()),
  fc.constantFrom('flag', 'src=a%20b', '%', 'x=%E0%A4', '', '=', 'src=QR', "x=$&$'", '_qr=1', '_qr=12', '_unlock=a'),
);

const visitors = fc.record({
  headers: fc.record(
    {
      'user-agent': fc.oneof(
        fc.constantFrom(...Object.values(AGENTS).map(([text]) => text)),
        fc.constantFrom(...MISLEADING_AGENTS.map(([text]) => text)),
        fc.string(),
        fc.constant('iPhone é Android'),
      ),
      'cloudfront-viewer-country': fc.constantFrom(...COUNTRIES, 'JP'),
      'accept-language': fc.oneof(
        fc.constantFrom('de', 'de-AT,en;q=0.9', 'en;q=0.5, DE-ch', 'pt', 'zh-Hant-TW', 'zh', 'deu', '*', 'de;q=0'),
        fc.string(),
      ),
    },
    { requiredKeys: [] },
  ),
  address: fc.oneof(fc.ipV4(), fc.ipV6()),
  query: fc.array(parameter, { maxLength: 4 }).map((parts) => parts.join('&')),
});

export function askOrigin(link, { headers, address, query }, hasEdgeFunction) {
  const path = { id: LinkId.fromKey(link.code), canonical: true };
  return respondWithLink(link, {
    path,
    hasEdgeFunction,
    address,
    query,
    time: NOW,
    header: (name) => headers[name] ?? '',
  });
}

const STRANGER = { headers: { 'user-agent': AGENTS.iphone[0] }, address: '192.0.2.9', query: 'private=1' };

/** Each has a `link`, a `visitor`, the headers that were `cached` for a stranger, and the origin's own `location`. */
export const sampleCases = (count) =>
  Promise.all(
    fc.sample(fc.tuple(links, visitors), { seed: 1, numRuns: count }).map(async ([link, visitor]) => ({
      link,
      visitor,
      cached: (await askOrigin(link, STRANGER, true)).headers,
      location: (await askOrigin(link, visitor, false)).headers.location,
    })),
  );

export const BROKEN_PLANS = [
  '[[["a",[0,',
  'null|',
  '[]|',
  '[7,7]|',
  '[[["a",7,"","","","","",0,0]],[]]|https://a.example/',
  '[[["a",[0,0],"","","","","",0,0]],[]]|',
  '[[["a",[0,18],"","","","","",0,0]],[]]|https://a.exa',
  '[[],[["a",[0,20],1]]]|https://a.example/\r\n',
];
