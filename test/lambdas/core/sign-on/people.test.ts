// What a change to the access rules does to the sessions and personal keys that exist.
import { beforeEach, expect, test } from '@jest/globals';
import { People } from '../../../../lambdas/core/sign-on/people.js';
import { useDatabase } from '../../../support/database.js';

const database = useDatabase();
const person = 'kim@example.com';
const SESSION = {
  kind: 'session',
  person,
  owner: 'sales',
  role: 'author',
  creates_per_hour: 50,
  teams: ['sales', 'it'],
};
const PERSONAL = { ...SESSION, kind: 'personal', teams: undefined, person_creates_per_hour: 50 };
const SUSPENDED = Array(2).fill({ suspended: true });
const byGroup = (fields) => ({ group: 'Sales', owner: 'sales', role: 'author', ...fields });
let control;

beforeEach(async () => ({ control } = await database.fresh()));

const under = (...rules) => new People(control, rules, 100);
const signIn = () => under().signIn({ address: person, domain: 'example.com', groups: ['sales'] });

test.each([
  ['no rule at all', [], SUSPENDED],
  ['a rule for another group', [byGroup({ group: 'bosses' })], SUSPENDED],
  ['a rule for another team', [byGroup({ owner: 'it' })], SUSPENDED],
  ['a weaker role', [byGroup({ role: 'viewer' })], [{ role: 'viewer', teams: ['sales'] }, { role: 'viewer' }]],
  ['a stronger role', [byGroup({ role: 'admin' })], [{ role: 'author' }, { role: 'author', creates_per_hour: 50 }]],
  [
    'a lower rate',
    [byGroup({ createsPerHour: 5 })],
    [{ creates_per_hour: 5 }, { creates_per_hour: 5, person_creates_per_hour: 5 }],
  ],
  [
    'a rule by domain in its place',
    [{ emailDomain: 'example.com', owner: 'sales', role: 'author' }],
    [{ role: 'author' }, { role: 'author', person_creates_per_hour: 100 }],
  ],
])('with %s, they have no more than it gives', async (_, rules, expected) => {
  await signIn();
  const keys = await under(...rules).restrict([SESSION, PERSONAL]);
  expect(keys).toMatchObject(expected);
  expect(keys.map(({ suspended }) => suspended)).toEqual(expected.map(({ suspended }) => suspended));
});

test('a key that they issued for others is not theirs', async () => {
  const issued = { ...PERSONAL, kind: undefined };
  expect(await under().restrict([issued])).toEqual([issued]);
});

test('a person whose groups are not known keeps what some group still has, until they sign in', async () => {
  const people = under(byGroup({ group: 'bosses', role: 'viewer' }), {
    email: 'lee@example.com',
    owner: 'sales',
    role: 'admin',
  });
  expect(await people.restrict([PERSONAL])).toEqual([expect.not.objectContaining({ suspended: true })]);
  expect(await people.restrict([PERSONAL, { ...PERSONAL, owner: 'it' }])).toMatchObject([
    { role: 'viewer' },
    SUSPENDED[0],
  ]);
  await signIn();
  expect(await people.restrict([SESSION, PERSONAL])).toMatchObject(SUSPENDED);
});
