// Steps on a path with a stray slash. The edge never caches it, so each click reaches the redirect function.
import { LINK_SOURCE_HEADER, type LinkSource } from '../../../lambdas/contract/link-source.js';
import type { Run } from './run.js';
import { describeAnswer, type TestLink } from './test-link.js';

/** Browsers send these characters unencoded, and API Gateway's REST APIs refuse them. */
export const AWKWARD_QUERY = 'a=b|c&d={e}&f=100%';

const DAX_READS = 3;
/** Long enough for the function's own copy to expire, and for whatever a freeze cut short to time out. */
const DAX_PAUSE_SECONDS = 6;

export async function checkQuery(link: TestLink): Promise<string> {
  await link.create({ forward_query: true });
  await link.expectRedirect(`${link.url}?${AWKWARD_QUERY}`, `${link.path}/?${AWKWARD_QUERY}`);
  return `?${AWKWARD_QUERY} reaches the destination unchanged`;
}

/** Redirects work without DAX, so nothing else would show a cluster that is never read. */
export async function checkDax(link: TestLink, run: Run): Promise<string> {
  if (!link.id) await link.create({ forward_query: true });
  const sources: LinkSource[] = [];
  const missing = async () => {
    const answer = await link.click(`${link.path}/`);
    const source = answer.headers[LINK_SOURCE_HEADER] as LinkSource | undefined;
    if (!source) throw new Error(`A click got ${describeAnswer(answer)}, without ${LINK_SOURCE_HEADER}.`);
    sources.push(source);
    const reads = sources.filter((one) => one === 'dax').length;
    if (reads === DAX_READS || source === 'table' || source === 'replica') return undefined;
    const seen = [...new Set(sources)].join(', ');
    return `DAX answered ${reads} of ${sources.length} clicks (${seen}). See DaxUnused in docs/runbook.md`;
  };
  await run.until(run.limits.dax, missing, DAX_PAUSE_SECONDS);
  if (sources.includes('replica')) return 'not checked: a replica, which has no DAX, is nearer than the home region';
  return sources.includes('table') ? 'this deployment has no DAX' : `DAX answers clicks ${DAX_PAUSE_SECONDS} s apart`;
}
