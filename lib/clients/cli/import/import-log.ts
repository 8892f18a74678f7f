import type { Job } from '../../../../lambdas/api/types.js';
import { formatAddress } from '../../../../lambdas/contract/codes.js';
import { formatRemark, type ImportCounts, type Remark, type RowOutcome, type RowUnit } from '../../import/index.js';
import { describeChanges } from '../../sdk/field-words.js';
import { exitCodes } from '../terminal/errors.js';
import { JsonArray, toJson } from '../terminal/json.js';
import { formatCount, pluralise } from '../terminal/text.js';
import type { Session } from '../session.js';
import type { VerificationResult } from './verification.js';

const PLANS = { created: 'create', updated: 'update', unchanged: 'keep  ' };
const PREFIXES = { created: '', updated: 'updates ', unchanged: '', failed: 'failed: ' };

/** Prints an import's progress and its summary. It keeps only counts in memory. */
export class ImportLog {
  counts: ImportCounts = { created: 0, updated: 0, unchanged: 0, failed: 0, newCodes: 0 };
  /** It holds the changes to existing links. */
  job?: Job;
  private readonly checks = { verified: 0, unverified: 0 };
  private readonly results: JsonArray;

  constructor(
    private readonly session: Session,
    private readonly mode: { dryRun: boolean; verify: boolean },
    private readonly unit: RowUnit,
  ) {
    this.results = new JsonArray(session);
  }

  async start(remarks: readonly Remark[]): Promise<void> {
    const notes = remarks.map((remark) => `${remark.isWarning ? 'Warning: ' : ''}${formatRemark(remark)}`);
    if (this.session.json) await this.session.write(`{"notes": ${toJson(notes)},\n"results": `);
    this.session.advise(...notes);
  }

  async logOutcome(line: number, outcome: RowOutcome): Promise<void> {
    const { action, code, domain, row, link, changes } = outcome;
    const name = formatAddress({ code: code ?? '', domain });
    const updates = action === 'updated' ? `${name}: ${Object.keys(changes ?? {}).join(', ')}. ` : '';
    const message = (updates + formatRemark(outcome)).trim() || undefined;
    if (this.session.json) {
      const { settings, password, moderation, deleted, version, ...rest } = row ?? {};
      const ruling = {
        ruling: deleted ? 'deleted' : moderation,
        alsoBlocked: (deleted && moderation === 'blocked') || undefined,
      };
      const entry = {
        line,
        action,
        code,
        domain,
        short_url: link?.short_url,
        ...settings,
        ...rest,
        ...ruling,
        changes,
        message,
      };
      return this.results.add(entry);
    }
    if (message) this.session.note(`${this.unit} ${line}: ${PREFIXES[action]}${message}`);
    if (!this.mode.dryRun || action === 'failed') return;
    const url =
      (action === 'unchanged' ? link?.url : ((changes?.url?.to as string | undefined) ?? link?.url)) ??
      row?.settings.url ??
      '';
    await this.session.print([
      `${PLANS[action]}  ${name}  ${url}`,
      ...describeChanges(changes ?? {}).map((text) => `        ${text}`),
    ]);
  }

  async logVerification({ line, code, domain, mismatch }: VerificationResult): Promise<void> {
    this.checks[mismatch ? 'unverified' : 'verified']++;
    if (!mismatch) return;
    if (this.session.json) await this.results.add({ line, action: 'unverified', code, domain, message: mismatch });
    else this.session.note(`${this.unit} ${line}: ${mismatch}`);
  }

  /** Prints the summary, and sets the exit code. */
  async end(complete: boolean): Promise<void> {
    const { dryRun, verify } = this.mode;
    const { newCodes, ...counts } = { ...this.counts, ...this.checks };
    if (counts.failed + counts.unverified > 0) this.session.exitCode = exitCodes.failed;
    const undoable = !dryRun && this.job && (this.job.changed > 0 || !complete) ? this.job.id : undefined;
    if (this.session.json) {
      return this.results.end(
        `,\n"summary": ${toJson({ ...counts, new_codes: newCodes, dry_run: dryRun, complete, job_id: undoable })}}\n`,
      );
    }
    const { created, updated, unchanged, failed, verified, unverified } = counts;
    const parts = [
      `${pluralise(created, 'link')} ${dryRun ? 'to create' : 'created'}`,
      ...(updated > 0 ? [`${formatCount(updated)} ${dryRun ? 'to update' : 'updated'}`] : []),
      `${formatCount(unchanged)} already there`,
      `${formatCount(failed)} failed`,
    ];
    if (newCodes > 0) {
      this.session.note(
        `${pluralise(newCodes, 'link')} ${dryRun ? 'would get' : 'got'} a new code, having none in the file.`,
      );
    }
    await this.session.print([
      `${dryRun ? 'Dry run: ' : ''}${parts.join(', ')}.`,
      ...(verify && complete ? [`${formatCount(verified)} verified, ${formatCount(unverified)} wrong.`] : []),
      ...(complete ? [] : ['Stopped before the end. Run it again to go on: no link is made twice.']),
    ]);
    if (undoable) this.session.note(`To undo the changes to existing links: shortlink undo ${undoable}`);
  }
}
