// The hashes under which claims are stored. If one changes, a retry or a reuse makes a second link.
import { expect, test } from '@jest/globals';
import { useApi } from '../../support/api.js';

const apis = useApi();
const url = 'https://example.com/';
const ROUTING = {
  starts_at: '2931-01-01',
  before_url: `${url}before`,
  expired_url: `${url}after`,
  rules: [{ name: 'ios', if: { systems: ['ios'] }, url }],
  split: ['a', 'b'].map((name) => ({ name, weight: 1, url })),
  max_clicks: 5,
  password: 'open sesame',
};
const OTHERS = { title: 'Menu', tags: ['a'], redirect_status: 301, forward_query: true, expires_at: '2932-01-01' };

test.each([
  ['nothing', {}, 'Hpjg_iteApwLixNgvqSPp8mXEq7x3z5gr5X4MZ-1GAg', 'eL-ifLfO4pwaBNf2JKuBItoQUtGEhwLeY3H6yfjE6PE'],
  [
    'fields that do not affect reuse',
    OTHERS,
    'Hpjg_iteApwLixNgvqSPp8mXEq7x3z5gr5X4MZ-1GAg',
    '8tdbi55naYhcSxpgCY0BTwVsacDI9xYMh5SE72AGfOw',
  ],
  [
    'a domain and a style',
    { domain: 'b.example', code_style: 'long' },
    'JA6xJXrPXZa6zTPh6p5Fy_Iha3kVj-eOWz72n1UcZHE',
    'CCJdR2lomtMfbwHrelPQtzMUWwj6zfYActocBuO8Mf4',
  ],
  [
    'a start',
    { starts_at: ROUTING.starts_at },
    'HFdJBVPawY_6zvQIcQ0Zq0UL81tbKBM3g0lBoGjFt84',
    'fqVZPJUyL2AVWRva2gSTas5JRbw_8qWQxU14kTLkq98',
  ],
  [
    'all routing',
    ROUTING,
    'RFhLCC2FF4jtdj7l-j0VXfkbFdLQ3sjQcgRLmGQRXlk',
    'k4u3zxtiyxmZtiUiIgoTk-WuqhZ8aURQ8_inPhmqd6Y',
  ],
])('a create with %s keeps its reuse claim and its fingerprint', async (_, fields, reuse, fingerprint) => {
  const { create, tables } = await apis.fresh({ config: { domains: [{ name: 'b.example' }] } });
  await create({ ...fields, reuse_existing: true }, { headers: { 'idempotency-key': 'k' } });
  const { items } = await tables.control.scan({});
  const find = (kind) => items.find(({ pk }) => pk.startsWith(kind));
  expect(find('reuse#').pk).toBe(`reuse#${reuse}`);
  expect(find('idempotency#')).toMatchObject({
    pk: 'idempotency#3Sf0dWX6RjVmA03Qu1rGO34eFqF5GdNGHR8EIaibnOE',
    fingerprint,
    password_check: fields.password ? 'syO1Ds5bIGznXlik-2shWqL5Hg3LNXB-3acYyr4t7hFYsOdWthA' : '',
  });
});
