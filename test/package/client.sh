#!/usr/bin/env bash
# Uses `shortlink/client` from the tarball $1 in a project that has no other package: no CDK, zod or @types/node.
set -euo pipefail
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

echo "Client: $1"
mkdir -p "$work/node_modules/shortlink"
tar -xzf "$1" -C "$work/node_modules/shortlink" --strip-components 1
cd "$work"
echo '{ "private": true, "type": "module" }' >package.json

cat >app.ts <<'APP'
import { ShortlinkClient, ShortlinkError, verifyWebhook, type Link, type Stats } from 'shortlink/client';

const client = new ShortlinkClient({ url: 'https://s.example.com', key: 'key' });

export async function neverRun(body: string): Promise<(Link | string | null)[]> {
  // @ts-expect-error: the fields are typed
  await client.createLink({ url: 'https://example.com/', redirect_status: 200 });
  for await (const { link, error } of client.createLinks([{ url: 'https://example.com/' }])) {
    return [error ? error.code : link.short_url];
  }
  // @ts-expect-error: a replacement has two sides
  await client.startJob({ action: 'edit', filter: { all: true }, change: { replace: { from: 'a' } } });
  for await (const { outcome } of client.listJobResults((await client.waitForJob('id')).id)) return [outcome];
  const event = verifyWebhook('secret', body, {});
  // @ts-expect-error: only a click event has clicks
  event.data.clicks;
  return event.type === 'link.clicked' ? event.data.clicks.map((click) => click.external_id) : [];
}

export function neverRunEither(link: Link, stats: Stats, error: ShortlinkError): (string | number)[] | undefined {
  // @ts-expect-error: a status is one of a few words
  link.statuses.push('paused');
  // @ts-expect-error: the types reach into lists
  stats.top_countries.map((row) => row.city);
  // @ts-expect-error: an issue's message is text
  error.issues?.[0]?.message.toFixed();
  return error.issues?.[0]?.path;
}

let refusal: unknown;
try {
  verifyWebhook('whsec_c2VjcmV0', '{}', {});
} catch (error) {
  refusal = error;
}
if (!(refusal instanceof ShortlinkError && refusal.code === 'invalid_webhook')) throw new Error('It was not refused.');
APP
"$root/node_modules/.bin/tsc" --strict --skipLibCheck false --module nodenext --target es2022 --lib es2022 app.ts
node app.js
node --input-type commonjs --eval "new (require('shortlink/client').ShortlinkClient)({ url: 'localhost', key: 'key' })"
grep -q standardwebhooks node_modules/shortlink/dist/client/THIRD-PARTY-NOTICES.txt
