// Steps on how a host and a path get through CloudFront, API Gateway and the click log.
import { randomUUID } from 'node:crypto';
import { Domains } from '../../clients/sdk/domains.js';
import type { Run } from './run.js';
import type { TestLink } from './test-link.js';

/** An erased alias stays taken, so it must be one that nobody will want. */
const createAlias = (): string => `smoke-${randomUUID()}`;

export async function checkAlias(link: TestLink): Promise<string> {
  await link.create({ alias: `${createAlias()}/café-日本.pdf` });
  await link.expectRedirect();
  link.mustBeCounted = true;
  return `${link.name} redirects`;
}

/** All get the same alias, so that a domain which is taken for another gives the wrong destination. */
export async function checkDomains(run: Run): Promise<string> {
  const { further } = await Domains.load(run.client);
  if (further.length === 0) return 'this deployment has one domain';
  const alias = createAlias();
  const links = [undefined, ...further].map((domain) => ({ domain, link: run.addLink() }));
  for (const { domain, link } of links) await link.create({ alias, domain });
  for (const { link } of links) await link.expectRedirect();
  for (const { link } of links) link.mustBeCounted = true;
  return `one alias is a link of its own on the default domain and on ${further.join(', ')}`;
}
