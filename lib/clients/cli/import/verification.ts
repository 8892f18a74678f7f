import type { FileHandle } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { pMapIterable } from 'p-map';
import { formatAddress } from '../../../../lambdas/contract/codes.js';
import { lifetimes, PURGE_DELAY_SECONDS } from '../../../../lambdas/contract/lifetimes.js';
import type { Domains } from '../../sdk/domains.js';
import type { LinkAddress } from '../../sdk/link-id.js';
import type { NodeClient } from '../../sdk/node/node-client.js';
import type { RowOutcome } from '../../import/index.js';
import { Source, type Line } from '../../import/reading/source.js';
import { withProgress } from '../terminal/progress.js';
import type { Session } from '../session.js';
import { findMismatch, toExpected, type Expected } from './expectation.js';
import { toImportFile } from './input-file.js';

interface Expectation extends Expected, LinkAddress {
  readonly line: number;
  /** Until this time, a cache may still hold what the link was before. */
  readonly settled: number;
}

export interface VerificationResult extends LinkAddress {
  readonly line: number;
  readonly mismatch: string | undefined;
}

const CACHED_MS = (lifetimes.edge + PURGE_DELAY_SECONDS + 5) * 1000;

/** Checks what visitors get. The list waits on disk until the import ends, so that all caches expire together. */
export class Verification {
  private count = 0;

  constructor(private readonly file: FileHandle) {}

  async expect(line: number, { code, domain, row, link, action }: RowOutcome): Promise<void> {
    if (!code || !row) return;
    const changed = action === 'updated' ? Date.now() : Date.parse(link?.updated_at ?? '') || 0;
    const settled = action === 'created' ? 0 : Math.min(changed, Date.now()) + CACHED_MS;
    // An export's row asks for its URL only if that cell was edited, and then the link has it.
    const url = (row.version && link?.url) || row.settings.url;
    const expectation: Expectation = { line, code, domain, settled, ...toExpected(url, link) };
    this.count++;
    await this.file.appendFile(`${JSON.stringify(expectation)}\n`);
  }

  async run(session: Session, domains: Domains, report: (result: VerificationResult) => Promise<void>): Promise<void> {
    const client = session.connect();
    return withProgress(session, 'Verifying', this.count, async (advance) => {
      const lines = new Source(await toImportFile('', this.file)).lines();
      const checkLine = ({ text }: Line) => check(client, domains, JSON.parse(text) as Expectation);
      for await (const result of pMapIterable(lines, checkLine, { concurrency: 16 })) {
        await report(result);
        advance();
      }
    });
  }

  close(): Promise<void> {
    return this.file.close();
  }
}

/** HEAD counts no click and uses none up, and its redirect is never followed. */
async function check(client: NodeClient, domains: Domains, expected: Expectation): Promise<VerificationResult> {
  const { line, code, domain, settled } = expected;
  for (;;) {
    const answer = await client.visit('HEAD', encodeURI(code), {}, domains.getVisitorHost(domain));
    const wrong = findMismatch(answer, expected);
    if (!wrong || Date.now() > settled)
      return { line, code, domain, mismatch: wrong && `${formatAddress(expected)} ${wrong}` };
    await sleep(1000);
  }
}
