import type { Question, RowOutcome, RowResult } from '../../import/index.js';

const MAX_QUESTIONS = 20;

export type ShownRow = RowOutcome & Pick<RowResult, 'line'>;

export type ResultRow = Pick<RowResult, 'output' | 'cells'>;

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
  readonly changed = new Sample(50);
  readonly links = new Sample(10);
  /** The rows of the result file, and those of them that failed. */
  readonly output: ResultRow[] = [];
  readonly failedOutput: ResultRow[] = [];
  /** By their text, so that each is asked once, whether the file as a whole or its rows raised it. */
  readonly questions = new Map<string, Question>();

  ask(question: Question | undefined): void {
    if (question && this.questions.size < MAX_QUESTIONS) this.questions.set(question.text, question);
  }

  add(result: RowResult, keepsOutput: boolean): void {
    const { line, outcomes } = result;
    for (const outcome of outcomes) {
      if (outcome.action === 'failed') this.failed.add({ ...outcome, line });
      else {
        (outcome.action === 'updated' ? this.changed : this.links).add({ ...outcome, line, message: undefined });
        if (outcome.message) this.warned.add({ ...outcome, line, changes: undefined });
      }
      this.ask(outcome.question);
    }
    if (!keepsOutput) return;
    const output = { output: result.output, cells: result.cells };
    this.output.push(output);
    if (outcomes.some(({ action }) => action === 'failed')) this.failedOutput.push(output);
  }
}
