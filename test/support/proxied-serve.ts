import { readFileSync } from 'node:fs';
import path from 'node:path';
import { packageRoot } from '../../lib/artifacts.js';
import { startAwsProxy } from './aws-proxy.js';
import { copyBuild, wrapHandler } from './builds.js';

const VARIABLES = {
  dynamodb: 'AWS_ENDPOINT_URL_DYNAMODB',
  sqs: 'AWS_ENDPOINT_URL_SQS',
  cloudfront: 'AWS_ENDPOINT_URL_CLOUDFRONT',
};

const wrapperSource = (environmentFile, proxy, wrap) => `
import { writeFileSync } from 'node:fs';

writeFileSync(${JSON.stringify(environmentFile)}, JSON.stringify(process.env));
for (const name of ${JSON.stringify(Object.values(VARIABLES))}) process.env[name] = ${JSON.stringify(proxy)};
export const handler = await (${wrap})((await import('./built.mjs')).handler);`;

/**
 * Copies the package to `root`, for a `shortlink serve` that can be killed while a test watches or spoils its AWS calls.
 * `wraps` names the functions whose calls go to `intercept` (see `startAwsProxy`). For each it has the source of a
 * function that takes the built handler, and gives the one to run. Returns a function that closes the proxies.
 */
export async function copyProxiedBuild(root, wraps, intercept) {
  await copyBuild(packageRoot, root);
  const proxies = [];
  for (const [name, wrap] of Object.entries(wraps)) {
    const file = path.join(root, `${name}.json`);
    // The stand-ins have other ports after each start.
    const endpoints = {};
    for (const [service, variable] of Object.entries(VARIABLES)) {
      const get = () => JSON.parse(readFileSync(file, 'utf8'))[variable];
      Object.defineProperty(endpoints, service, { get, enumerable: true });
    }
    const proxy = await startAwsProxy(name, endpoints, intercept);
    proxies.push(proxy);
    await wrapHandler(root, name, wrapperSource(file, proxy.endpoints.dynamodb, wrap));
  }
  return () => Promise.all(proxies.map((proxy) => proxy.down()));
}
