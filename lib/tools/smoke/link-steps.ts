// The steps in a link's life.
import pMap from 'p-map';
import { getMessage } from '../../clients/cli/terminal/errors.js';
import { pluralise } from '../../clients/cli/terminal/text.js';
import type { HttpResponse } from '../../clients/sdk/transport.js';
import type { Run } from './run.js';
import { describeAnswer, isCacheHit, redirectsTo, type TestLink } from './test-link.js';

export async function checkCreating(link: TestLink): Promise<string> {
  const { short_url } = await link.create();
  await link.expectRedirect();
  return `${short_url} redirects on its first click`;
}

export async function checkCache(link: TestLink, run: Run): Promise<string> {
  await fillCache(run, link, [link.path]);
  return 'the edge serves it from its cache';
}

export async function checkEditing(link: TestLink, run: Run): Promise<string> {
  link.url += '?edited';
  await run.client.editLink(link.id, { url: link.url });
  const isEdited = (answer: HttpResponse) => redirectsTo(link.url, answer);
  await run.until(run.limits.edit, () => findWrongAnswer(link, [link.path], 'the new destination', isEdited));
  return 'visitors get the new destination';
}

/** The edge may cache a percent-encoded spelling apart, where only a purge by cache tag finds it. */
export async function checkTakedown(link: TestLink, run: Run): Promise<string> {
  const { id, path } = link;
  const encoded = `%${path.charCodeAt(0).toString(16)}${path.slice(1)}`;
  await fillCache(run, link, [path, encoded]);
  const lifetime = Number(/s-maxage=(\d+)/.exec(link.lastAnswer?.headers['cache-control'] ?? '')?.[1] ?? 0);
  await run.client.moderateLink(id, { state: 'blocked', reason: 'Smoke test' });
  const isGone = ({ status }: HttpResponse) => status === 410;
  await run.until(run.limits.takedown, () => findWrongAnswer(link, [path, encoded], '410', isGone));
  link.mustBeCounted = true;
  const blocked = `/${path} and /${encoded} get 410`;
  return lifetime > run.limits.takedown
    ? `the cached redirects are purged, and ${blocked}`
    : `${blocked}, as they would within ${lifetime} s even without a purge`;
}

/** Clicks each path twice in a round, since a copy may expire in the pause between two rounds. */
function fillCache(run: Run, link: TestLink, paths: string[]): Promise<void> {
  const isHit = (answer: HttpResponse) => redirectsTo(link.url, answer) && isCacheHit(answer);
  return run.until(run.limits.cache, () => findWrongAnswer(link, paths, 'a cache hit', isHit, 2));
}

/** Describes the first of `paths` that fails the `test` on the last of its `clicks`. */
async function findWrongAnswer(
  link: TestLink,
  paths: string[],
  wanted: string,
  test: (answer: HttpResponse) => boolean,
  clicks = 1,
) {
  for (const path of paths) {
    for (let click = 1; click < clicks; click++) await link.click(path);
    const answer = await link.click(path);
    if (!test(answer)) return `/${path} gets ${describeAnswer(answer)}, and not ${wanted}`;
  }
  return undefined;
}

/** This step is last, so that the clicks of all steps, cache hits included, are counted while the others run. */
export async function checkCounts(run: Run): Promise<string> {
  const links = run.links.filter((link) => link.mustBeCounted);
  await run.until(run.limits.count, async () => {
    for (const { id, name, clicks } of links) {
      const { total_clicks } = await run.client.getStats(id);
      const tally = `${total_clicks} clicks on ${name} are counted, and ${clicks} were made`;
      if (total_clicks > clicks) throw new Error(`${tally}.`);
      if (total_clicks < clicks) return tally;
    }
    return undefined;
  });
  const clicks = links.reduce((total, link) => total + link.clicks, 0);
  return `all ${clicks} clicks on ${pluralise(links.length, 'link')} are counted, each once`;
}

/** Gives a line about what it did, if there was a link to erase. */
export async function eraseLinks({ links }: Run): Promise<string | undefined> {
  const made = links.filter((link) => link.id);
  const failures: string[] = [];
  const erase = (link: TestLink) =>
    link.erase().catch((error: unknown) => failures.push(`${link.name} is left: ${getMessage(error)}`));
  await pMap(made, erase, { concurrency: 4 });
  if (failures.length > 0) throw new Error(failures.join(' '));
  return made.length > 0 ? `${pluralise(made.length, 'link')} erased` : undefined;
}
