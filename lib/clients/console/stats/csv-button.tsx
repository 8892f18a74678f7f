import type { StatsRange } from '../../sdk/api-client.js';
import { describeError } from '../api/error-text.js';
import { Button } from '../controls/button.js';
import { saveFile } from '../controls/save-file.js';
import { toastFailure } from '../controls/toast.js';
import { toFileName } from '../format.js';
import { useSubmit } from '../loading/use-submit.js';
import { toStatsRange, type Range } from './range.js';

/** Excel needs it to read the file as UTF-8. */
const BYTE_ORDER_MARK = '\ufeff';

export interface CsvSource {
  /** The start of the file's name. */
  readonly name: string;
  readonly load: (range: StatsRange) => Promise<Blob>;
}

/** The request needs the key, which a plain link cannot send. */
export function CsvButton({ csv, range }: { csv: CsvSource; range: Range }) {
  const download = useSubmit(() =>
    csv.load(toStatsRange(range)).then(
      (file) =>
        saveFile(
          new Blob([BYTE_ORDER_MARK, file], { type: file.type }),
          toFileName(`${csv.name}-${range.from}-${range.to}.csv`),
        ),
      (thrown: unknown) => toastFailure(`The download failed. ${describeError(thrown)}`),
    ),
  );
  return <Button icon="download" label="Download CSV" class="quiet" busy={download.isPending} onClick={download.run} />;
}
