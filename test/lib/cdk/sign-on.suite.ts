import { expect, test } from '@jest/globals';
import { readSettings } from '../../../lib/local/settings.js';
import { checkSettings, parseContext } from '../../../lib/cdk/settings/check.js';
import { synthesise } from './app.js';
import { everyResource, OIDC, only } from './templates.js';

const MANY = Array.from({ length: 400 }, (_, at) => ({ email: `person${at}@example.com`, owner: 'a', role: 'author' }));
const stacks = synthesise({ dax: false, oidc: { ...OIDC, access: MANY } });

const check = (oidc) => checkSettings('Shortlink', parseContext({ oidc }));
const withRule = (changes) => ({ access: [{ ...OIDC.access[0], ...changes }] });
const findIds = (type, text) =>
  everyResource(stacks, type).flatMap((resource) => (JSON.stringify(resource).includes(text) ? resource.id : []));

test('only the API function knows the provider, and may read that one secret', () => {
  const { id, Properties } = only(stacks.Service, 'Lambda::Function', 'Api');
  const policy = only(stacks.Service, 'IAM::Policy', 'ApiRole');
  expect([findIds('Lambda::Function', 'OIDC_ISSUER'), findIds('IAM::Policy', 'keys/oidc')]).toEqual([
    [id],
    [policy.id],
  ]);
  const grants = policy.Properties.PolicyDocument.Statement.filter((one) =>
    JSON.stringify(one).includes('keys/oidc-??????'),
  );
  expect(grants.map(({ Action }) => Action)).toEqual(['secretsmanager:GetSecretValue']);
  expect(Properties.Layers).toHaveLength(1);
  expect(JSON.stringify(Properties.Environment)).not.toContain('person0');
  expect(JSON.stringify(stacks.Service.template.Outputs.OidcRedirectUri)).toContain('/v1/auth/callback');
});

test('the jobs function has the same access rules, so a job stops when its person loses access', () => {
  const [api, jobs] = ['Api', 'Jobs'].map((name) => only(stacks.Service, 'Lambda::Function', name));
  expect(findIds('Lambda::Function', 'OIDC')).toEqual([api.id, jobs.id]);
  const readContent = ({ Properties }) =>
    only(stacks.Service, 'Lambda::LayerVersion', Properties.Layers[0].Ref).Properties.Content;
  expect(readContent(jobs)).toEqual(readContent(api));
});

test('the provider may come from another construct', () => {
  const token = '${Token[TOKEN.1]}';
  const oidc = { ...OIDC, issuer: token, clientId: token, clientSecret: token };
  expect(check(oidc).oidc).toEqual(oidc);
});

test.each([
  [{ issuer: 'http://127.0.0.1:9000' }, 'oidc.issuer must be an https URL'],
  [{ issuer: 'https://id.example/.well-known/openid-configuration' }, 'the issuer itself'],
  [{ issuer: 'https://login.microsoftonline.com/common/v2.0' }, "your own tenant's"],
  [{ issuer: `https://id.example/${'x'.repeat(2500)}` }, 'must fit in 2500 bytes'],
  [{ clientID: 'x' }, 'not "clientID"'],
  [{ verifiedDomains: ['kim@example.com'] }, 'oidc.verifiedDomains.0 must be'],
  [{ access: [] }, 'at least one rule'],
  [withRule({ email: 'a@example.com' }), 'oidc.access.0 must be a rule with exactly one of'],
  [withRule({ role: 'editor' }), 'oidc.access.0.role must be one of viewer, author, admin, not "editor"'],
  [withRule({ owner: 'anonymous' }), 'other than * and anonymous'],
  [withRule({ group: '${Token[TOKEN.1]}' }), 'without tokens'],
  [{ access: [...OIDC.access, ...withRule({ owner: 'Marketing' }).access] }, 'differ only in letter case'],
])('oidc %# is refused', (changes, message) => expect(() => check({ ...OIDC, ...changes })).toThrow(message));

test.each([
  { ...OIDC, clientSecret: 'GOCSPX-hidden' },
  '{"clientSecret": hidden}',
  '{"clientSecret": "hidden"',
  '[{"clientSecret": "hidden"}]',
])('no error shows a client secret (%#)', (oidc) => {
  const text = typeof oidc === 'string' ? oidc : JSON.stringify([oidc]);
  for (const read of [() => check(oidc), () => readSettings({ SHORTLINK_OIDC: text })]) {
    expect(read).toThrow(/oidc.* must be/i);
    expect(read).not.toThrow('hidden');
  }
});

test('the local stack takes only a provider on its own machine', () => {
  const read = (issuer) => readSettings({ SHORTLINK_OIDC: JSON.stringify({ ...OIDC, issuer }) }).oidc.issuer;
  expect(read('http://127.0.0.1:9000')).toBe('http://127.0.0.1:9000');
  for (const issuer of [OIDC.issuer, 'http://127.0.0.1.id.example'])
    expect(() => read(issuer)).toThrow('on this machine');
});
