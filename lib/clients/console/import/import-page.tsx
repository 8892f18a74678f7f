import { useState } from 'preact/hooks';
import { Field } from '../controls/field.js';
import { formatCount, pluralise } from '../format.js';
import { Problem } from '../loading/states.js';
import { useSubmit } from '../loading/use-submit.js';
import { useSession } from '../session/session.js';
import { useLeaveWarning } from '../shell/leave-guard.js';
import { PageHead } from '../shell/page.js';
import { FileImport } from './file-import.js';
import { MAX_MEGABYTES, MAX_ROWS } from './limits.js';

const LEAVING =
  'That stops the import. The links made so far stay. To go on later, import the same file again: no link is made twice.';

/** A browser refuses to read a file that was saved again since it was chosen, so the import works on a copy. */
async function copyFile(file: File): Promise<File> {
  if (file.size > MAX_MEGABYTES * 1_000_000) {
    throw new Error(`${file.name} is over ${MAX_MEGABYTES} MB. Split it, or import it with the shortlink command.`);
  }
  return new File([await file.arrayBuffer()], file.name);
}

export function ImportPage() {
  const { me } = useSession();
  const [file, setFile] = useState<File>();
  const [isImporting, setImporting] = useState(false);
  useLeaveWarning(isImporting ? LEAVING : undefined);
  const choose = useSubmit(async (input: HTMLInputElement) => {
    const chosen = input.files?.[0];
    if (!chosen) return;
    // Otherwise choosing the same file again, once it is fixed, would be no change.
    input.value = '';
    setFile(undefined);
    setFile(await copyFile(chosen));
  }, 'Reading the file');

  const limit = me.creates_per_hour;
  const hint = [
    'A CSV file or an Excel workbook with a column of URLs, a list of URLs, or another shortener’s export.',
    `Up to ${formatCount(MAX_ROWS)} rows and ${MAX_MEGABYTES} MB.`,
    limit === null ? '' : `You may create ${pluralise(limit, 'link')} an hour.`,
  ].join(' ');

  return (
    <>
      <PageHead title="Import" lead="Make links from a file. You see what would happen before anything is changed." />
      <section class="card padded stack import-file" aria-label="Upload">
        <Field label="File" hint={hint}>
          {(tie) => (
            <input {...tie} type="file" disabled={isImporting} onChange={(event) => choose.run(event.currentTarget)} />
          )}
        </Field>
        <Problem message={choose.error?.message} />
      </section>
      {file && <FileImport key={file} file={file} onImporting={setImporting} />}
    </>
  );
}
