import type { FileHandle } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { pMapIterable } from 'p-map';
import type { Link } from '../../../lambdas/api/types.js';
import { lifetimes, PURGE_DELAY_SECONDS } from '../../../lambdas/contract/lifetimes.js';
import type { NodeClient } from '../../client/node/node-client.js';
import type { HttpResponse } from '../../client/transport.js';
import { withProgress } from '../../terminal/progress.js';
import { quote } from '../../terminal/text.js';
import { Source } from './reading/source.js';
import { scratchFile } from './scratch.js';
import { hasPassed } from './values/row.js';
import type { RowOutcome } from './writing/row-importer.js';

interface Expectation extends Pick<Link, 'code' | 'url' | 'status' | 'expires_at'> {
  readonly line: number;
  /** Until this time, a cache may still hold what the link was before. */
  readonly settled: number;
}

export interface VerificationResult {
  readonly line: number;
  readonly code: string;
  readonly mismatch: string | undefined;
}

const CACHED_MS = (lifetimes.edge + PURGE_DELAY_SECONDS + 5) * 1000;

/** Checks what visitors get. The list waits on disk until the import ends, so that all caches expire together. */
export class Verification {
  private count = 0;

  private constructor(private readonly file: FileHandle) {}

  static async start(): Promise<Verification> {
    return new Verification(await scratchFile());
  }

  async expect(line: number, { code, row, link, action }: RowOutcome): Promise<void> {
    if (!code || !row) return;
    const changed = action === 'updated' ? Date.now() : Date.parse(link?.updated_at ?? '') || 0;
    const expectation: Expectation = {
      line,
      code,
      url: row.settings.url,
      status: link?.status ?? 'active',
      expires_at: link?.expires_at ?? null,
      settled: action === 'created' ? 0 : Math.min(changed, Date.now()) + CACHED_MS,
    };
    this.count++;
    await this.file.appendFile(`${JSON.stringify(expectation)}\n`);
  }

  run(client: NodeClient, report: (result: VerificationResult) => Promise<void>): Promise<void> {
    return withProgress('Verifying', this.count, async (advance) => {
      const lines = new Source(this.file).lines();
      const results = pMapIterable(lines, ({ text }) => check(client, JSON.parse(text) as Expectation), {
        concurrency: 16,
      });
      for await (const result of results) {
        await report(result);
        advance();
      }
    });
  }

  close(): Promise<void> {
    return this.file.close();
  }
}

async function check(client: NodeClient, expected: Expectation): Promise<VerificationResult> {
  for (;;) {
    const mismatch = findMismatch(await client.visit('HEAD', expected.code), expected);
    if (!mismatch || Date.now() > expected.settled) return { line: expected.line, code: expected.code, mismatch };
    await sleep(1000);
  }
}

function findMismatch({ status, headers: { location } }: HttpResponse, expected: Expectation): string | undefined {
  const got = `${expected.code} answers ${status}${location ? ` to ${quote(location)}` : ''}`;
  const state = hasPassed(expected.expires_at) ? 'expired' : expected.status;
  if (state === 'active') {
    const redirects = [301, 302, 307, 308].includes(status) && location === expected.url;
    return redirects ? undefined : `${got}, and should redirect to ${quote(expected.url)}.`;
  }
  const due = state === 'flagged' ? 200 : 410;
  return status === due ? undefined : `${got}, and should answer ${due}, being ${state}.`;
}
