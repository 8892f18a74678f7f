import { afterEach, expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { fieldNames } from '../../../../lambdas/contract/link-fields.js';
import { useApi } from '../../../support/api.js';
import { scale } from '../../../support/scale.js';
import { jobServices, listCodes, MOVE, OLD } from './fixture.js';

const apis = useApi();
afterEach(() => jest.restoreAllMocks());

const CODES = listCodes(3);
const optional = (shape) => fc.record(shape, { requiredKeys: [] });

const link = optional({
  title: fc.constant('First'),
  tags: fc.constantFrom(['a'], ['B', 'a']),
  expires_at: fc.constantFrom('2020-01-01T00:00:00.000Z', '2090-01-01T00:00:00.000Z'),
  disabled: fc.constant(true),
  max_clicks: fc.constant(5),
  redirect_status: fc.constant(301),
  password_hash: fc.constant('hash'),
  rules: fc.constant([{ name: 'de', if: { countries: ['DE'] }, url: `${OLD}de` }]),
});

const change = fc
  .tuple(
    optional({
      replace: fc.constant(MOVE.replace),
      title: fc.constantFrom('Job', null),
      remove_tags: fc.constant(['b']),
      disabled: fc.boolean(),
      max_clicks: fc.constantFrom(9, null),
      password: fc.constant(null),
    }),
    fc.constantFrom({ add_tags: ['job'] }, { expire_now: true }, { expires_at: null }, { redirect_status: 308 }),
  )
  .map(([some, one]) => ({ change: { ...some, ...one } }));

const request = fc.oneof({ arbitrary: change, weight: 5 }, { arbitrary: fc.constant({ action: 'delete' }), weight: 1 });

/** `at` counts the writes of the job and then of its undo. The act comes between that write's read and the write. */
const act = fc.record({
  at: fc.nat(7),
  code: fc.constantFrom(...CODES),
  field: fc.constantFrom('title', 'url', 'tags', 'max_clicks', 'block'),
});

/** Every act has a value of its own, which no job gives. */
const VALUES = {
  title: (at) => `Theirs ${at}`,
  url: (at) => `https://theirs.example/${at}`,
  tags: (at) => [`theirs-${at}`],
  max_clicks: (at) => 100 + at,
};

const pickFields = (stored) => Object.fromEntries(fieldNames.map((name) => [name, stored[name]]));

async function setUp(links) {
  const services = await jobServices(apis);
  await Promise.all(CODES.map((code, index) => services.put(code, links[index])));
  const readAll = async () => (await Promise.all(CODES.map(services.read))).map(pickFields);
  return { ...services, readAll };
}

const links = fc.array(link, { minLength: CODES.length, maxLength: CODES.length });
const RUNS = { seed: 24, numRuns: scale(12, 60) };

test('without interference, a dry run has the results of the real run, and the undo gives back every field', () =>
  fc.assert(
    fc.asyncProperty(links, request, async (stored, body) => {
      const { run, undo, readAll } = await setUp(stored);
      const before = await readAll();
      const preview = await run({ ...body, links: CODES, dry_run: true });
      expect(await readAll()).toEqual(before);
      const job = await run({ ...body, links: CODES });
      const withoutStart = ({ results, created_at }) => JSON.stringify(results).replaceAll(created_at, 'now');
      expect(withoutStart(job)).toBe(withoutStart(preview));
      expect(await undo(job)).toMatchObject({ changed: job.changed, failed: 0, conflicts: 0 });
      expect(await readAll()).toEqual(before);
    }),
    RUNS,
  ));

test("a job and its undo lose nobody's edit, and lift no block", () =>
  fc.assert(
    fc.asyncProperty(links, request, fc.array(act, { minLength: 1, maxLength: 6 }), async (stored, body, acts) => {
      const { run, undo, call, read, worker, adminKey } = await setUp(stored);
      /** What other people have stored, in order. */
      const accepted = [];
      let interfering = Promise.resolve();
      async function interfere({ code, field }) {
        const value = field === 'block' ? 'blocked' : VALUES[field](accepted.length);
        const { status } = await (field === 'block'
          ? call('PUT', `/v1/links/${code}/moderation`, { state: value }, adminKey)
          : call('PATCH', `/v1/links/${code}`, { [field]: value }));
        if (status === 200) accepted.push({ code, name: field === 'block' ? 'moderation' : field, value });
      }
      let writes = 0;
      const tryChange = worker.links.tryChange.bind(worker.links);
      jest.spyOn(worker.links, 'tryChange').mockImplementation(async (...args) => {
        const due = writes++;
        for (const act of acts.filter(({ at }) => at === due)) interfering = interfering.then(() => interfere(act));
        await interfering;
        return tryChange(...args);
      });

      const job = await run({ ...body, links: CODES });
      const undone = await undo(job);
      for (const code of CODES) {
        const current = await read(code);
        const { history } = (await call('GET', `/v1/links/${code}/history`)).body;
        const [made, takenBack] = [job, undone].map(({ id }) => history.filter(({ job_id }) => job_id === id));
        const isChanged = ({ results }) => results.some(({ id, outcome }) => id === code && outcome === 'changed');
        expect([made.length, takenBack.length]).toEqual([job, undone].map((each) => Number(isChanged(each))));

        const latest = new Map(accepted.filter((act) => act.code === code).map(({ name, value }) => [name, value]));
        for (const [name, value] of latest) {
          // The job may change a value that it has read. Unless the undo was refused, that value is back.
          const isStillJobs = made[0]?.changes[name] && !takenBack[0]?.changes[name];
          const wasRead = JSON.stringify(made[0]?.changes[name]?.from) === JSON.stringify(value);
          expect(current[name] ?? null).toEqual(isStillJobs && wasRead ? made[0].changes[name].to : value);
        }
      }
    }),
    RUNS,
  ));
