import { ImportError } from '../../import/index.js';
import { Button } from '../controls/button.js';
import { saveFile } from '../controls/save-file.js';
import type { Job } from './job.js';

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

function download({ file, prepared }: Job, suffix: string, rows: readonly string[]): void {
  if (!prepared) return;
  const { heading, extension } = prepared.output;
  saveFile(new Blob([heading, ...rows]), `${file.name.replace(/\.[^.]*$/, '')}-${suffix}.${extension}`);
}

export function Actions(props: Props) {
  const { job } = props;
  const { output, failedOutput } = job.report;
  const step = chooseStep(props);
  const hasResult = !job.isBusy && output.length > 0;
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
            onClick={() => download(job, job.state === 'complete' ? 'result' : 'partial-result', output)}
          />
        )}
        {hasResult && failedOutput.length > 0 && (
          <Button icon="download" label="Download failed rows" onClick={() => download(job, 'failed', failedOutput)} />
        )}
      </div>
      {hasResult && (
        <p class="hint">
          The result is your file with each row’s short URL and warnings, or why it failed.
          {job.prepared?.output.isSecret && ' Like your file, it holds passwords.'}
        </p>
      )}
    </>
  );
}
