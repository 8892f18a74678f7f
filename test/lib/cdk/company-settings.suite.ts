import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from '@jest/globals';
import { checkApiKey } from '../../../lib/cdk/settings/api-key.js';
import { checkSettings, parseContext } from '../../../lib/cdk/settings/check.js';
import { listNotices } from '../../../lib/cdk/settings/notices.js';
import { COMPANY } from './templates.js';

const check = (context) => checkSettings('Shortlink', parseContext(context));
const { encryptionKeyArn, alarmTopicArn, webAclArn, vpc } = COMPANY;
const env = { region: 'eu-west-1' };
const KEYED = { region: 'us-east-1', encryptionKeyArn: encryptionKeyArn.replace('eu-west-1', 'us-east-1') };

describe('a setting as people write it', () => {
  const [a, b] = ['us-east-1', 'ap-south-1'];
  test.each([
    [
      'replicaRegions',
      [{ region: a }, { region: b }],
      [[a, b], `${a},${b}`, ` US-East-1, ${b},`, `[${a},${b}]`, `["${a}","${b}"]`, [a, { region: b }]],
    ],
    ['replicaRegions', [{ region: a }], [a, { region: a }, `{"region":"${a}"}`, `[{"region":"${a}"}]`]],
    ['replicaRegions', [], [[], '[]']],
    ['vpc', vpc, [vpc, JSON.stringify(vpc)]],
    ['tags', { team: 'web' }, [{ team: 'web' }, '{"team": "web"}']],
    ['env', env, [env, JSON.stringify(env)]],
  ])('%s gives %j', (name, expected, spellings) => {
    for (const value of spellings) expect(check({ env, [name]: value })[name]).toEqual(expected);
  });
});

test.each([
  [{ encryptionKeyArn: encryptionKeyArn.replace('key/', 'alias/') }, "must be a KMS key's ARN, and not an alias"],
  [{ encryptionKey: encryptionKeyArn }, 'an ARN goes in encryptionKeyArn'],
  [{ webAclArn: webAclArn.replace('global', 'regional') }, 'with the scope CLOUDFRONT'],
  [{ webAclArn, firewall: true }, 'Set webAclArn or firewall, but not both.'],
  [{ alarmTopicArn: `${alarmTopicArn}.fifo` }, "a standard SNS topic's ARN"],
  [{ alarmTopicArn, alarmEmail: 'ops@example.com' }, 'alarmEmail would get nothing'],
  [{ vpc: vpc.vpcId }, 'vpc must be an object with no other keys than vpcId, subnetIds'],
  [{ vpc: { vpcId: vpc.vpcId } }, 'vpc.subnetIds must be one or more different subnets'],
  [{ vpc: { ...vpc, subnetIds: vpc.subnetIds.join() } }, 'vpc.subnetIds must be a list'],
  [{ vpc, daxZones: 'eu-west-1a,eu-west-1b' }, 'Set vpc or daxZones'],
  [{ vpc, vpcSubnets: {} }, 'vpcSubnets needs vpc to be a construct'],
  [{ tags: { cost: 1 } }, 'tags.cost must be text'],
  [{ stackName: 'Links' }, 'Did you mean name?'],
  [{ replicaRegions: 'us-east-1', env: undefined }, 'replicaRegions needs env.region'],
  [{ replicaRegions: 'us-east-1', env: { region: 'cn-north-1' } }, 'replicaRegions needs env.region'],
  [
    { replicaRegions: 'us-east-1,ireland' },
    'replicaRegions.1.region must be a region such as eu-west-1, not "ireland"',
  ],
  [{ replicaRegions: 'eu-west-1' }, 'must not repeat the home region, eu-west-1'],
  [{ replicaRegions: ['us-east-1', { region: 'us-east-1' }] }, 'a list of different regions'],
  [{ replicaRegions: [{ region: 'us-east-1', vpc }] }, /no other keys than region, .*not "vpc"/],
  [{ replicaRegions: '[{region: us-east-1}]' }, 'replicaRegions must be valid JSON'],
  [{ replicaRegions: 'us-east-1', encryptionKeyArn }, 'The replica in us-east-1 needs an encryptionKeyArn'],
  [{ replicaRegions: [KEYED] }, 'the home region needs one'],
])('error %#', (props, message) => expect(() => check({ env, ...props })).toThrow(message));

test.each([
  ['mailer', {}, "addApiKey('mailer').owner must be a team's name"],
  ['mailer', { owner: 'anonymous' }, 'a name other than * and anonymous'],
  ['mailer', { owner: 'orders', role: 'editor' }, /role must be one of .*not "editor"/],
  ['order mailer', { owner: 'orders' }, 'id must be up to 64 letters'],
])('API key %# is refused', (id, props, message) => expect(() => checkApiKey(id, props)).toThrow(message));

const replicaRegions = ['us-east-1'];
test.each([
  [{}, []],
  [{ replicaRegions }, [/only one replica/]],
  [{ replicaRegions, linksTable: 'restored' }, [/only one replica/, /Give restored one in us-east-1/]],
  [{ replicaRegions, alarmTopicArn }, [/only one replica/, /alarms in us-east-1 cannot reach your topic/]],
  [{ replicaRegions, alarmTopicArn, alarmEmail: 'ops@example.com' }, [/only one replica/]],
  [{ encryptionKeyArn }, [/standbyKeyArn/]],
  [{ vpc }, [/dax=false first/]],
  [{ vpc, dax: false }, [/vpc is not used/]],
])('the notices for %j', (props, notices) => {
  expect(listNotices(check({ env, ...props }), props)).toEqual(notices.map((text) => expect.stringMatching(text)));
});

test('the docs list every exception to cdk-nag', () => {
  const read = (file) => readFileSync(new URL(`../../../${file}`, import.meta.url), 'utf8');
  const source = ['lib/cdk/constructs', 'lib/cdk/stacks']
    .flatMap((folder) => readdirSync(new URL(`../../../${folder}`, import.meta.url)).map((name) => `${folder}/${name}`))
    .map(read)
    .join();
  const acknowledged = source.matchAll(/\b([A-Z]+\d)(?:\[.+\]')?: /g);
  const listed = read('docs/construct.md').matchAll(/^\| `([A-Z]+\d)` /gm);
  const toRules = (matches) => new Set(Array.from(matches, ([, rule]) => rule));
  expect(toRules(listed)).toEqual(toRules(acknowledged));
});
