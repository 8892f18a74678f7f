import { useState } from 'preact/hooks';
import { startExport, type ExportFormat } from '../../../export/format.js';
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
  ['xlsx', 'Workbook, for a spreadsheet'],
  ['csv', 'CSV'],
  ['jsonl', 'JSON Lines'],
] as const;

export function ExportForm({ filter }: { filter: LinkFilter }) {
  const { api } = useSession();
  const mounted = useMounted();
  const [format, setFormat] = useState<ExportFormat>('xlsx');
  const [found, setFound] = useState(0);

  async function download() {
    // Excel needs the byte-order mark to read the file as UTF-8.
    const file = await startExport(format, { status: filter.status, bom: true });
    const parts: BlobPart[] = [];
    let count = 0;
    for await (const links of paginateExport(api, filter)) {
      if (!mounted.current) return;
      parts.push(file.add(links));
      setFound((count += links.length));
    }
    saveFile(new Blob([...parts, file.end()]), toFileName(`links${filter.tag ? `-${filter.tag}` : ''}.${format}`));
    toast(`Exported ${pluralise(count, 'link')}.`);
  }

  return (
    <DialogForm verb="Download" action={download}>
      <p class="muted">{describeFilter(filter)}.</p>
      <Select
        label="Format"
        hint="Each can be imported again. In a workbook, a spreadsheet leaves ids and dates as they are."
        options={formats}
        value={format}
        onValue={setFormat}
      />
      {found > 0 && <p class="hint">{pluralise(found, 'link')} so far. Keep this open.</p>}
    </DialogForm>
  );
}
