import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { applyAnswer, ImportError, TooManyRowsError, type ImportOptions } from '../../import/index.js';
import { hasErrorCode } from '../../sdk/errors.js';
import { describeError } from '../api/error-text.js';
import { formatCount, pluralise } from '../format.js';
import { Problem } from '../loading/states.js';
import { Actions } from './actions.js';
import { Job, useJob } from './job.js';
import { OptionFields } from './option-fields.js';
import { Progress } from './progress.js';
import { Answers, QuestionField } from './question-field.js';
import { RowList } from './row-lists.js';

function describeFailure(error: unknown): string {
  if (error instanceof TooManyRowsError) {
    const limit = formatCount(error.maxRows);
    return `The file has more than ${limit} rows. Split it, or import it with the shortlink command, which has no limit.`;
  }
  return hasErrorCode(error, 'unauthorized')
    ? 'You are no longer signed in. Sign out and in again, and import the same file: no link is made twice.'
    : describeError(error);
}

/** One file, from its check to its result. Any change of an option checks it again. */
export function FileImport({ file, onImporting }: { file: File; onImporting: (isImporting: boolean) => void }) {
  const [job, setJob] = useState(() => new Job(file, {}, true));
  const [answers, setAnswers] = useState<readonly string[]>([]);
  useJob(job);
  const isImporting = job.isBusy && !job.dryRun;
  useLayoutEffect(() => onImporting(isImporting), [isImporting]);

  // An option can make the file unreadable, and must stay on offer so that it can be changed back.
  const columns = useRef<readonly string[]>([]);
  columns.current = job.prepared?.columns ?? columns.current;

  const check = (options: ImportOptions) => setJob(new Job(file, options, true));
  const title = useRef<HTMLHeadingElement>(null);
  function answer(options: ImportOptions, texts: readonly string[]) {
    setAnswers(texts);
    check(options);
    // The control that had the focus goes with its question.
    title.current?.focus();
  }
  const addAnswer = (choice: ImportOptions, text: string) =>
    answer(applyAnswer(job.options, choice), [...answers, text]);

  const { error, prepared } = job;
  const blocking = error instanceof ImportError ? error.advice.question : undefined;
  const questions = isImporting ? [] : blocking ? [blocking] : [...job.report.questions.values()];
  return (
    <>
      <section class="card padded stack import" aria-label="Import">
        <h2 ref={title} tabIndex={-1}>
          <bdi>{file.name}</bdi>
          {prepared && <span class="muted"> · {pluralise(prepared.rows, 'row')}</span>}
        </h2>
        {prepared?.remarks.map(({ message, isWarning }) => (
          <p class={isWarning ? 'notice flagged' : 'muted small'}>{message}</p>
        ))}
        <Problem message={error ? describeFailure(error) : undefined} />
        {questions.map((question) => (
          <QuestionField key={question.text} question={question} onAnswer={addAnswer} />
        ))}
        <fieldset class="stack" disabled={isImporting}>
          <Answers answers={answers} onReset={() => answer({}, [])} />
          <OptionFields options={job.options} columns={columns.current} onChange={check} />
        </fieldset>
        <Progress job={job} />
        <Actions job={job} onStart={(dryRun) => setJob(new Job(file, job.options, dryRun))} />
      </section>
      <RowList title="Failed rows" sample={job.report.failed} job={job} />
      <RowList title="Changes" sample={job.report.changed} job={job} />
      <RowList title="Warnings" sample={job.report.warned} job={job} />
      <RowList title="Links" sample={job.report.links} job={job} />
    </>
  );
}
