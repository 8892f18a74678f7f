import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import { edgeFunctionFile } from '../../lib/artifacts.js';

const wrap = (headers) => Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, { value }]));

/** CloudFront's event for a visitor and a cached answer, as JSON. `toEvent` in the script completes it. */
export const describeEvent = (cached, { headers, address, query }) => ({
  context: { requestId: randomUUID() },
  viewer: { ip: address },
  request: { headers: wrap(headers), query },
  response: { statusCode: 302, headers: wrap(cached) },
});

const PRELUDE = `
function toEvent(event) {
  event.request.rawQueryString = function () { return event.request.query || undefined; };
  return event;
}`;

/**
 * Runs the edge function's text in njs, and gives the value of `expression`, which sees `input`, `toEvent` and
 * `cf.logged`. Both travel in files, because njs cuts what it prints at 2 KB.
 */
export async function runInNjs(expression, input, text) {
  const folder = await mkdtemp(path.join(tmpdir(), 'shortlink-njs-'));
  const files = {
    cloudfront: 'var cf = { logCustomData: function (text) { cf.logged = text; } }; export default cf;',
    'input.json': JSON.stringify(input),
    'main.js': `${text ?? (await readFile(edgeFunctionFile, 'utf8'))}${PRELUDE}
      var input = JSON.parse(require('fs').readFileSync('input.json', 'utf8'));
      require('fs').writeFileSync('output.json', JSON.stringify(${expression}));`,
  };
  try {
    for (const [name, content] of Object.entries(files)) await writeFile(path.join(folder, name), content);
    await promisify(execFile)('njs', ['-p', folder, 'main.js'], { cwd: folder });
    return JSON.parse(await readFile(path.join(folder, 'output.json'), 'utf8'));
  } finally {
    await rm(folder, { recursive: true });
  }
}
