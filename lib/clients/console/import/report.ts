import { formatAddress } from '../../../../lambdas/contract/codes.js';
import { hasEnded } from '../../../../lambdas/contract/link-status.js';
import type { Question, RowOutcome, RowResult } from '../../import/index.js';
import { wantsPassword } from '../../import/writing/protection.js';

const MAX_QUESTIONS = 20;

export interface ShownRow {
  readonly line: number;
  readonly action: RowOutcome['action'];
  readonly name: string | undefined;
  readonly url: string | undefined;
  /** Why visitors do not simply get through, as the row has it. */
  readonly state: string | undefined;
  readonly message: string | undefined;
}

function describeState(row: NonNullable<RowOutcome['row']>): string | undefined {
  if (row.ruling) return row.ruling;
  if (row.settings.disabled) return 'disabled';
  if (hasEnded({ ...row.settings, used_clicks: row.used_clicks })) return 'expired';
  return wantsPassword(row) ? 'password' : undefined;
}

/** Counts all the rows of a kind, and keeps only the first for the page. */
export class Sample {
  count = 0;
  readonly rows: ShownRow[] = [];

  constructor(private readonly size: number) {}

  add(row: ShownRow): void {
    if (++this.count <= this.size) this.rows.push(row);
  }
}

/** What became of the rows so far. */
export class Report {
  readonly failed = new Sample(50);
  readonly warned = new Sample(50);
  readonly links = new Sample(10);
  /** The rows of the result file, and those of them that failed. */
  readonly output: string[] = [];
  readonly failedOutput: string[] = [];
  /** By their text, so that each is asked once, whether the file as a whole or its rows raised it. */
  readonly questions = new Map<string, Question>();

  ask(question: Question | undefined): void {
    if (question && this.questions.size < MAX_QUESTIONS) this.questions.set(question.text, question);
  }

  add(result: RowResult, keepsOutput: boolean): void {
    for (const { action, code, domain, link, row, message, question } of result.outcomes) {
      const name = link?.short_url ?? (code && formatAddress({ code, domain }));
      const shown = {
        line: result.line,
        action,
        name,
        url: row?.settings.url,
        state: row && describeState(row),
        message,
      };
      if (action === 'failed') this.failed.add(shown);
      else {
        this.links.add({ ...shown, message: undefined });
        if (message) this.warned.add(shown);
      }
      this.ask(question);
    }
    if (!keepsOutput) return;
    const { output } = result;
    this.output.push(output);
    if (result.outcomes.some(({ action }) => action === 'failed')) this.failedOutput.push(output);
  }
}
