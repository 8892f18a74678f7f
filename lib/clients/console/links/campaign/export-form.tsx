import { useState } from 'preact/hooks';
import { chooseColumns, formatCsvHeader, formatCsvRows, toExportRecord } from '../../../export/format.js';
import { paginateExport } from '../../../export/pages.js';
import type { LinkFilter } from '../../../sdk/api-client.js';
import { DialogForm } from '../../controls/dialog.js';
import { Select } from '../../controls/fields.js';
import { saveFile } from '../../controls/save-file.js';
import { toast } from '../../controls/toast.js';
import { useMounted } from '../../controls/use-mounted.js';
import { pluralise, toFileName } from '../../format.js';
import { useSession } from '../../session/session.js';
import { describeFilter } from './chosen-links.js';

const formats = [
  ['csv', 'CSV, for a spreadsheet'],
  ['jsonl', 'JSON Lines'],
] as const;

export function ExportForm({ filter }: { filter: LinkFilter }) {
  const { api } = useSession();
  const mounted = useMounted();
  const [format, setFormat] = useState<'csv' | 'jsonl'>('csv');
  const [found, setFound] = useState(0);

  async function download() {
    const columns = chooseColumns(filter.status);
    // Excel needs the byte-order mark to read the file as UTF-8.
    const parts = format === 'csv' ? [formatCsvHeader(columns, true)] : [];
    let count = 0;
    for await (const links of paginateExport(api, filter)) {
      if (!mounted.current) return;
      if (format === 'csv') parts.push(formatCsvRows(links, columns));
      else parts.push(...links.map((link) => `${JSON.stringify(toExportRecord(link))}\n`));
      setFound((count += links.length));
    }
    saveFile(new Blob(parts), toFileName(`links${filter.tag ? `-${filter.tag}` : ''}.${format}`));
    toast(`Exported ${pluralise(count, 'link')}.`);
  }

  return (
    <DialogForm verb="Download" action={download}>
      <p class="muted">{describeFilter(filter)}.</p>
      <Select
        label="Format"
        hint="Either can be imported again."
        options={formats}
        value={format}
        onValue={setFormat}
      />
      {found > 0 && <p class="hint">{pluralise(found, 'link')} so far. Keep this open.</p>}
    </DialogForm>
  );
}
