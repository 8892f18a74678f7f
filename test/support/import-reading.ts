import { Domains } from '../../lib/clients/sdk/domains.js';
import { RowError } from '../../lib/clients/import/errors.js';
import { FileScan } from '../../lib/clients/import/file-scan.js';
import { formatRemark } from '../../lib/clients/import/index.js';
import { detectFormat } from '../../lib/clients/import/reading/detect-format.js';
import { TargetDomain } from '../../lib/clients/import/target-domain.js';
import { parseRow } from '../../lib/clients/import/values/row.js';

const domains = new Domains([{ name: 'go.example', default: true }, { name: 'b.example' }], 'go.example');
const target = new TargetDomain(domains);

const describe = (error) => formatRemark({ message: error.message, ...error.advice });

/** What an import makes of a file: for each row its values, or its line and what is wrong with it. */
export async function read(content, options = {}) {
  try {
    const reader = await detectFormat(new File([content], 'links'), options);
    const { dateOrder } = await FileScan.run(reader, target, options);
    const rows = [];
    for await (const { line, content } of reader.rows()) {
      try {
        if (content instanceof RowError) throw content;
        const warnings = [];
        const { settings, ...rest } = parseRow(content, { ...options, dateOrder }, (text) => warnings.push(text));
        const codes = target.listAddresses(content).map(({ code, domain }) => (domain ? `${domain}:${code}` : code));
        rows.push({ codes, ...settings, ...rest, ...(warnings.length > 0 && { warnings }) });
      } catch (error) {
        if (!(error instanceof RowError)) throw error;
        rows.push(`${line}: ${describe(error)}`);
      }
    }
    return rows;
  } catch (error) {
    throw new Error(describe(error));
  }
}
