import { formatAddress } from '../../sdk/link-id.js';
import { formatRemark, type Remark, type RowOutcome, type RowUnit } from '../../import/index.js';
import { JsonArray, note, print, toJson, write } from '../terminal/output.js';
import { formatCount, pluralise } from '../terminal/text.js';
import type { VerificationResult } from './verification.js';

const PLANS = { created: 'create', updated: 'update', unchanged: 'keep  ' };

/** Prints an import's progress and its summary. It keeps only counts in memory. */
export class ImportLog {
  private readonly counts = { created: 0, updated: 0, unchanged: 0, failed: 0, verified: 0, unverified: 0 };
  private newCodes = 0;
  private readonly results = new JsonArray();

  constructor(
    private readonly mode: { json: boolean; dryRun: boolean; verify: boolean },
    private readonly unit: RowUnit,
  ) {}

  get clean(): boolean {
    return this.counts.failed + this.counts.unverified === 0;
  }

  async start(remarks: readonly Remark[]): Promise<void> {
    const notes = remarks.map((remark) => `${remark.isWarning ? 'Warning: ' : ''}${formatRemark(remark)}`);
    if (this.mode.json) await write(`{"notes": ${toJson(notes)},\n"results": `);
    else for (const text of notes) note(text);
  }

  async logOutcome(line: number, outcome: RowOutcome): Promise<void> {
    const { action, code, domain, row, link } = outcome;
    const message = formatRemark(outcome) || undefined;
    this.counts[action]++;
    if (outcome.hasNewCode && action === 'created') this.newCodes++;
    if (this.mode.json) {
      const { settings, password, ...rest } = row ?? {};
      return this.results.add({
        line,
        action,
        code,
        domain,
        short_url: link?.short_url,
        ...settings,
        ...rest,
        message,
      });
    }
    if (message)
      note(
        `${this.unit} ${line}: ${action === 'failed' ? 'failed: ' : action === 'updated' ? 'updates ' : ''}${message}`,
      );
    if (this.mode.dryRun && action !== 'failed')
      await print([`${PLANS[action]}  ${formatAddress({ code: code ?? '', domain })}  ${row?.settings.url}`]);
  }

  async logVerification({ line, code, domain, mismatch }: VerificationResult): Promise<void> {
    this.counts[mismatch ? 'unverified' : 'verified']++;
    if (!mismatch) return;
    if (this.mode.json) await this.results.add({ line, action: 'unverified', code, domain, message: mismatch });
    else note(`${this.unit} ${line}: ${mismatch}`);
  }

  async end(complete: boolean): Promise<void> {
    const { json, dryRun, verify } = this.mode;
    if (json) {
      await this.results.end();
      return write(
        `,\n"summary": ${toJson({ ...this.counts, new_codes: this.newCodes, dry_run: dryRun, complete })}}\n`,
      );
    }
    const { created, updated, unchanged, failed, verified, unverified } = this.counts;
    const parts = [
      `${pluralise(created, 'link')} ${dryRun ? 'to create' : 'created'}`,
      ...(updated > 0 ? [`${formatCount(updated)} ${dryRun ? 'to update' : 'updated'}`] : []),
      `${formatCount(unchanged)} already there`,
      `${formatCount(failed)} failed`,
    ];
    if (this.newCodes > 0) {
      note(`${pluralise(this.newCodes, 'link')} ${dryRun ? 'would get' : 'got'} a new code, having none in the file.`);
    }
    await print([
      `${dryRun ? 'Dry run: ' : ''}${parts.join(', ')}.`,
      ...(verify && complete ? [`${formatCount(verified)} verified, ${formatCount(unverified)} wrong.`] : []),
      ...(complete ? [] : ['Stopped before the end. Run it again to go on: no link is made twice.']),
    ]);
  }
}
