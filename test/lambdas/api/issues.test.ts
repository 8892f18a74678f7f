import { beforeAll, describe, expect, test } from '@jest/globals';
import { KeyStore } from '../../../lambdas/core/access/keys.js';
import { People } from '../../../lambdas/core/sign-on/people.js';
import { useApi } from '../../support/api.js';
import { useWebRisk } from '../../support/web-risk.js';

const apis = useApi();
const google = useWebRisk();
const url = 'https://example.com/';
const [EARLY, LATE] = ['2931-01-01T00:00:00.000Z', '2932-01-01T00:00:00.000Z'];
const NOW = expect.stringMatching(/^20\d\d-.*Z$/);
const rule = (name, when = { systems: ['ios'] }, to = url) => ({ name, if: when, url: to });
const variant = (name, weight = 1, to = url) => ({ name, weight, url: to });
const wordyRules = (count) =>
  Array.from({ length: count }, (_, at) => rule(`r${at}`, { query: { q: 'é'.repeat(99) } }));
let service, api, keys;

beforeAll(async () => {
  const access = [{ email: 'ann@example.com', owner: 'team', role: 'author' }];
  service = await apis.fresh({
    config: { anonymous: true, trustedDomains: ['example.com'], domains: [{ name: 'b.example' }] },
    webRisk: { key: async () => google.key, endpoint: google.endpoint },
    signOn: { access },
  });
  ({ api } = service);
  const { control } = service.tables;
  await new People(control, access, 100).signIn({ address: 'ann@example.com', groups: [] });
  const session = { kind: 'session', person: 'ann@example.com', owner: 'team', role: 'author' };
  keys = {
    admin: service.adminKey,
    author: (await service.issueKey({ owner: 'ann' })).key,
    session: (await new KeyStore(control).issue(session)).key,
    nobody: null,
  };
  google.harmful.add('https://harmful.example/');
  await api('PUT', '/v1/blocklist/bad.example');
  await service.create({ alias: 'taken', url: `${url}taken`, password: 'open sesame' });
  await service.create(
    { alias: 'menu/de', domain: 'b.example', url: `${url}de`, external_id: 'used' },
    { key: keys.author },
  );
});

/** An issue, with its path joined by dots. Its message holds `words`, and nothing in a programmer's terms. */
function expectIssue({ issues }, [path, code, words, members]) {
  const steps = path.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  expect(issues).toEqual([{ path: steps, code, message: expect.stringContaining(words), ...members }]);
  expect(issues[0].message).not.toMatch(/[a-z]_[a-z]|\/v1|~|\.\d{3}Z|\bnull\b|"(url|alias|rules|split|owner|domain)/);
}

describe("a link's fields", () => {
  // prettier-ignore
  const cases = [
    [{ url: 'hello' }, 'invalid_url', ['url', 'invalid_url', 'The URL is not a web address. Use one such as']],
    [{ url: 5 }, 'invalid_url', ['url', 'wrong_type', 'The URL must be text.']],
    [{ url: 'https://go.example/a' }, 'invalid_url', ['url', 'invalid_url', 'points at this service']],
    [{ expired_url: 'soon' }, 'invalid_url', ['expired_url', 'invalid_url', 'The URL after expiry is not']],
    [{ rules: [rule('a', undefined, 'ftp://a')] }, 'invalid_url', ['rules.0.url', 'invalid_url', 'The URL in rule 1 has']],
    [{ before_url: 'www.bad.example' }, 'blocked_url', ['before_url', 'blocked_url', 'bad.example is on']],
    [{ split: [variant('a'), variant('b', 1, 'harmful.example')] }, 'blocked_url', ['split.1.url', 'blocked_url', 'Web Risk']],
    [{ expired_url: url + 'a'.repeat(7970) }, 'invalid_url', ['expired_url', 'too_long', 'together', { maximum: 8000 }]],
    [{ external_id: 'used' }, 'external_id_conflict', ['external_id', 'taken', 'the link b.example/menu/de,', { link_id: '~Yi5leGFtcGxlOm1lbnUvZGU' }]],
    [{ expires_at: '2020-01-01' }, 'invalid_request', ['expires_at', 'too_early', 'The expiry is in the past.', { time: NOW }]],
    [{ expires_at: 'soon' }, 'invalid_request', ['expires_at', 'invalid', 'The expiry must be a time']],
    [{ starts_at: LATE, expires_at: EARLY }, 'invalid_request', ['starts_at', 'too_late', 'before the expiry', { time: EARLY }]],
    [{ title: 'x'.repeat(301) }, 'invalid_request', ['title', 'too_long', 'The title is over 300', { maximum: 300 }]],
    [{ tags: ['a', 'x'.repeat(51)] }, 'invalid_request', ['tags.1', 'too_long', 'A tag is over 50', { maximum: 50 }]],
    [{ tags: [' '] }, 'invalid_request', ['tags.0', 'empty', 'A tag is empty.']],
    [{ tags: Array(21).fill('a') }, 'invalid_request', ['tags', 'too_many', 'The list of tags has', { maximum: 20 }]],
    [{ tags: Array(1001).fill('a') }, 'invalid_request', ['tags', 'too_many', 'The list of tags has', { maximum: 1000 }]],
    [{ password: ' ' }, 'invalid_request', ['password', 'empty', 'The password is empty.']],
    [{ max_clicks: 0 }, 'invalid_request', ['max_clicks', 'too_small', 'The click limit must be', { minimum: 1 }]],
    [{ redirect_status: 303 }, 'invalid_request', ['redirect_status', 'not_a_choice', 'The redirect must', { choices: [301, 302, 307, 308] }]],
    [{ expiry: 1 }, 'invalid_request', ['expiry', 'unknown_field', 'is not known', { choices: expect.arrayContaining(['expires_at']) }]],
    [{ owner: 'bob' }, 'forbidden', ['owner', 'not_allowed', "needs an admin's key"]],
    [{ rules: [rule('a', {})] }, 'invalid_request', ['rules.0.if', 'empty', 'The list of conditions in rule 1 is empty.']],
    [{ rules: [rule('a', { countries: ['DE', 'UK'] })] }, 'invalid_request', ['rules.0.if.countries.1', 'invalid', 'The country in rule 1 is "UK"']],
    [{ rules: [rule('a', { devices: ['tv'] })] }, 'invalid_request', ['rules.0.if.devices.0', 'not_a_choice', 'The device in rule 1', { choices: ['mobile', 'tablet', 'desktop'] }]],
    [{ rules: [rule('a', { from: LATE, until: EARLY })] }, 'invalid_request', ['rules.0.if.until', 'too_early', 'The end of the period in rule 1', { time: LATE }]],
    [{ rules: [rule('Default')] }, 'invalid_request', ['rules.0.name', 'reserved', 'The name in rule 1 cannot be']],
    [{ rules: [rule('a')], split: [variant('b'), variant('A')] }, 'invalid_request', ['split.1.name', 'repeated', '"A" is repeated']],
    [{ split: [variant('a')] }, 'invalid_request', ['split', 'too_few', 'The split must have 2 to 10', { minimum: 2 }]],
    [{ split: [variant('a'), variant('b', 0)] }, 'invalid_request', ['split.1.weight', 'too_small', 'The weight in variant 2', { minimum: 0 }]],
    [{ rules: wordyRules(6) }, 'invalid_request', ['rules', 'too_large', 'conditions', { maximum: 3500 }]],
    [{ url: url + 'a'.repeat(7500), rules: wordyRules(5) }, 'invalid_request', ['rules', 'too_large', 'together', { maximum: 10_000 }]],
  ];

  test.each(cases)('case %# is the same in a create, a batch and a change', async (fields, error, issue) => {
    const key = keys.author;
    const { id } = await service.create({}, { key });
    const bodies = [
      (await api('POST', '/v1/links', { key, body: { url, ...fields } })).body,
      (await api('PATCH', `/v1/links/${id}`, { key, body: fields })).body,
    ];
    // A batch may bring a link that has expired.
    if (fields.expires_at !== '2020-01-01' && fields.tags?.length !== 1001) {
      bodies.push(
        (await api('POST', '/v1/links/batch', { key, body: { links: [{ url, ...fields }] } })).body.results[0],
      );
    }
    for (const body of bodies) {
      expect(body.error).toBe(error);
      expectIssue(body, issue);
    }
  });

  test('every URL at fault has an issue, and the message names the fields as a program does', async () => {
    const { body } = await api('POST', '/v1/links', { body: { url: 'a', rules: [rule('ios', undefined, 'b')] } });
    expect(body.issues.map(({ path }) => path)).toEqual([['url'], ['rules', 0, 'url']]);
    expect(body.message).toMatch(/^The URL is not .* The URL in "rules.0" \("ios"\) is not/);
  });

  test('an issue of a change is on the field that was sent', async () => {
    const { id } = await service.create({ starts_at: LATE, split: [variant('a'), variant('b')] });
    const patch = async (body) => (await api('PATCH', `/v1/links/${id}`, { body })).body;
    expectIssue(await patch({ expires_at: EARLY }), ['expires_at', 'too_early', 'after the start', { time: LATE }]);
    expectIssue(await patch({ rules: [rule('b')] }), ['rules.0.name', 'repeated', 'is repeated']);
  });

  test('a body with hundreds of faults gets fifty issues', async () => {
    const { body } = await api('POST', '/v1/links', {
      body: { url, rules: [rule('a', { countries: Array(500).fill('ZZ') })] },
    });
    expect([body.issues.length, body.message.match(/not a country/g).length]).toEqual([50, 3]);
  });
});

const HOOK = { url: 'http://127.0.0.1/', events: ['link.created'] };

// prettier-ignore
test.each([
  ['author', 'POST /links', {}, 'invalid_url', ['url', 'required', 'The URL is required.']],
  ['author', 'POST /links', { url, alias: 'summer sale' }, 'invalid_alias', ['alias', 'invalid', 'The alias holds a space. Use 1 to 64 letters']],
  ['author', 'POST /links', { url, alias: 'a'.repeat(65) }, 'invalid_alias', ['alias', 'too_long', '65 characters', { maximum: 64 }]],
  ['author', 'POST /links', { url, alias: 'login' }, 'reserved_alias', ['alias', 'reserved', '"login" is reserved.']],
  ['author', 'POST /links', { url, alias: 'taken' }, 'alias_conflict', ['alias', 'taken', 'The alias "taken" is taken.']],
  ['author', 'POST /links', { url, alias: 'a', code_style: 'spoken' }, 'invalid_request', ['alias', 'invalid', 'style spoken']],
  ['author', 'POST /links', { url, domain: 'c.example' }, 'invalid_request', ['domain', 'not_a_choice', 'The domain is "c.example"', { choices: ['go.example', 'b.example'] }]],
  ['nobody', 'POST /links', { url, alias: 'mine' }, 'forbidden', ['alias', 'not_allowed', 'The alias needs an API key.']],
  ['nobody', 'POST /links', { url, max_clicks: 1 }, 'forbidden', ['max_clicks', 'not_allowed', 'The click limit needs an API key.']],
  ['nobody', 'POST /unlock', { link: 'taken' }, 'wrong_password', ['password', 'required', 'needs a password']],
  ['nobody', 'POST /unlock', { link: 'taken', password: 'no' }, 'wrong_password', ['password', 'wrong_password', 'not the password']],
  ['nobody', 'POST /reports', { link: 'https://other.example/a', reason: 'Spam' }, 'invalid_request', ['link', 'invalid', 'The link must be a code']],
  ['author', 'GET /links?tag=', undefined, 'invalid_request', ['tag', 'empty', 'is empty']],
  ['author', 'GET /links?q=a&q=b', undefined, 'invalid_request', ['q', 'repeated', 'The search is given twice.']],
  ['author', 'GET /links?limit=101', undefined, 'invalid_request', ['limit', 'too_large', 'at most 100', { maximum: 100 }]],
  ['author', 'GET /links?cursor=x', undefined, 'invalid_request', ['cursor', 'invalid', 'not from this list']],
  ['author', 'GET /links?owner=bob', undefined, 'forbidden', ['owner', 'not_allowed', "needs an admin's key"]],
  ['admin', 'GET /links?owner=*&external_id=a', undefined, 'invalid_request', ['owner', 'invalid', 'The owner cannot be "*"']],
  ['admin', 'GET /links/taken/qr?format=png&size=29', undefined, 'invalid_request', ['size', 'too_small', 'at least 33', { minimum: 33 }]],
  ['admin', 'PUT /links/taken/moderation', { state: 'blocked' }, 'invalid_request', ['reason', 'required', 'The reason is required.']],
  ['admin', 'PUT /blocklist/a.example', { reason: 'x'.repeat(101) }, 'invalid_request', ['reason', 'too_long', 'over 100', { maximum: 100 }]],
  ['admin', 'DELETE /people/ann', undefined, 'invalid_request', ['email', 'invalid', 'not an email address']],
  ['admin', 'POST /keys', {}, 'invalid_request', ['owner', 'required', 'The owner is required.']],
  ['admin', 'POST /keys', { owner: 'anonymous' }, 'invalid_request', ['owner', 'reserved', 'Choose another owner']],
  ['admin', 'POST /keys', { owner: '*' }, 'invalid_request', ['owner', 'reserved', 'stands for everyone']],
  ['admin', 'POST /keys', { owner: 'a', expires_at: '2020-01-01' }, 'invalid_request', ['expires_at', 'too_early', 'in the past', { time: NOW }]],
  ['session', 'POST /keys', { expires_at: LATE }, 'invalid_request', ['expires_at', 'too_late', 'at most 90 days', { time: NOW }]],
  ['session', 'POST /keys', { role: 'admin' }, 'forbidden', ['role', 'not_allowed', 'cannot be admin']],
  ['session', 'POST /keys', { owner: 'other' }, 'forbidden', ['owner', 'not_allowed', 'your own team']],
  ['session', 'POST /keys', { creates_per_hour: 101 }, 'forbidden', ['creates_per_hour', 'too_large', 'The hourly limit', { maximum: 100 }]],
  ['author', 'POST /webhooks', { ...HOOK, url: 'hooks' }, 'invalid_url', ['url', 'invalid_url', 'The URL must be a whole URL']],
  ['author', 'POST /webhooks', { ...HOOK, events: [] }, 'invalid_request', ['events', 'empty', 'The list of events is empty.']],
  ['author', 'POST /webhooks', { ...HOOK, tag: ' ' }, 'invalid_request', ['tag', 'empty', 'The tag is empty.']],
])('case %#: %s sends %s', async (who, request, fields, error, issue) => {
  const [method, path] = request.split(' ');
  const { body } = await api(method, `/v1${path}`, { key: keys[who], body: fields });
  expect(body.error).toBe(error);
  expectIssue(body, issue);
});

test('a rate limit gives its wait as a number, and in words for a person', async () => {
  const { key } = await service.issueKey({ owner: 'busy', creates_per_hour: 2 });
  const { body, headers } = await api('POST', '/v1/links/batch', { key, body: { links: Array(3).fill({ url }) } });
  expect(body.results.filter(({ status }) => status === 429)).toMatchObject([
    { retry_after: Number(headers['retry-after']), message: expect.stringMatching(/Try again in 30 minutes\.$/) },
  ]);
});

test('a stale If-Match gives the current ETag as a member', async () => {
  const { body } = await api('PATCH', '/v1/links/taken', { body: { title: 'New' }, headers: { 'if-match': '"7"' } });
  expect(body).toEqual({
    error: 'precondition_failed',
    message: expect.stringMatching(/^The link has changed/),
    etag: '"1"',
  });
});
