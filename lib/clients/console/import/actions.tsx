import { useState } from 'preact/hooks';
import type { Job as ServiceJob } from '../../../../lambdas/api/types.js';
import { ImportError } from '../../import/index.js';
import { WorkbookWriter } from '../../workbook/writer.js';
import { Button } from '../controls/button.js';
import { saveFile } from '../controls/save-file.js';
import { useDialog } from '../controls/use-dialog.js';
import { UndoButton } from '../jobs/undo.js';
import { jobHref } from '../shell/route.js';
import type { Job } from './job.js';
import type { ResultRow } from './report.js';

interface Props {
  readonly job: Job;
  readonly onStart: (dryRun: boolean) => void;
}

function chooseStep({ job, onStart }: Props): { label: string; run: () => void } | undefined {
  if (!job.dryRun && job.isBusy) return { label: 'Stop', run: () => job.stop() };
  if (job.error instanceof ImportError) return undefined;
  if (!job.dryRun) return job.state === 'complete' ? undefined : { label: 'Continue', run: () => onStart(false) };
  if (job.error) return { label: 'Try again', run: () => onStart(true) };
  if (!job.prepared?.rows) return undefined;
  return { label: job.isBusy ? 'Import without waiting' : 'Import', run: () => onStart(false) };
}

/** A workbook's text cells reach a mail merge as they are. In CSV, one such as "-20% off" needs an apostrophe. */
function download({ file, prepared }: Job, suffix: string, rows: readonly ResultRow[], asWorkbook: boolean): void {
  if (!prepared) return;
  const { heading, extension, names } = prepared.output;
  const workbook = asWorkbook ? new WorkbookWriter(names) : undefined;
  const parts = workbook
    ? [workbook.add(rows.map(({ cells }) => cells)), workbook.end()]
    : [heading, ...rows.map(({ output }) => output)];
  saveFile(new Blob(parts), `${file.name.replace(/\.[^.]*$/, '')}-${suffix}.${workbook ? 'xlsx' : extension}`);
}

export function Actions(props: Props) {
  const { job } = props;
  const { output, failedOutput } = job.report;
  const [dialog, open] = useDialog();
  const [undo, setUndo] = useState<ServiceJob>();
  const edits =
    !job.dryRun && !job.isBusy && job.edits?.changed && undo?.undoes !== job.edits.id ? job.edits : undefined;
  const step = chooseStep(props);
  const hasResult = !job.isBusy && output.length > 0;
  const isTable = job.prepared?.output.extension === 'csv';
  const suffix = job.state === 'complete' ? 'result' : 'partial-result';
  if (!step && !hasResult) return null;
  return (
    <>
      <div class="actions">
        {step && (
          // One button for every step keeps the focus. The second click of a double click must not undo the first.
          <button
            type="button"
            class={step.label === 'Stop' ? undefined : 'primary'}
            onClick={({ detail }) => detail < 2 && step.run()}
          >
            {step.label}
          </button>
        )}
        {hasResult && (
          <Button
            icon="download"
            label={job.state === 'complete' ? 'Download the result' : 'Download the rows so far'}
            class={step ? undefined : 'primary'}
            onClick={() => download(job, suffix, output, isTable)}
          />
        )}
        {hasResult && failedOutput.length > 0 && (
          <Button
            icon="download"
            label="Download failed rows"
            onClick={() => download(job, 'failed', failedOutput, isTable)}
          />
        )}
        {hasResult && isTable && (
          <Button icon="download" label="Result as CSV" onClick={() => download(job, suffix, output, false)} />
        )}
        {edits && <UndoButton job={edits} open={open} onUndone={setUndo} />}
      </div>
      {hasResult && (
        <p class="hint">
          The result is your file with each row’s short URL and warnings, or why it failed.
          {job.prepared?.output.isSecret && ' Like your file, it holds passwords.'}
        </p>
      )}
      {edits && (
        <p class="hint">
          Undo takes back the changes to existing links, here or later under <a href={jobHref(edits.id)}>Jobs</a>. New
          links stay.
        </p>
      )}
      {dialog}
    </>
  );
}
