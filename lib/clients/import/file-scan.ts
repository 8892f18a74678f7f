import { quote } from '../sdk/text.js';
import { Census } from './census.js';
import { ImportError, RowError, TooManyRowsError } from './errors.js';
import type { DateOrder, ImportOptions } from './options.js';
import { CodeColumnDetector } from './reading/code-columns.js';
import { isOwnExport } from './reading/own-export.js';
import { isSecretName } from './reading/restrictions.js';
import type { Cells, RawRow, RowReader } from './reading/row-reader.js';
import type { TargetDomain } from './target-domain.js';
import { DateOrderDetector } from './values/day-order.js';
import { parseRowUrl } from './values/row.js';
import { DECIMAL_MARK_ADVICE, isAmbiguousCount } from './values/scalars.js';

const MAX_HOSTS = 5;
const TEXTS = ['code', 'title', 'tags', 'external_id', 'starts_at', 'expires_at'] as const;

/** A file, and what its rows show when they are taken together. */
export class FileScan {
  rows = 0;
  dateOrder: DateOrder | undefined;
  hasPasswords = false;
  /** It is an export whose cells a spreadsheet may have changed. */
  isRespelt = false;
  readonly census = new Census();
  /** The first row without a code that has unread columns, one of which may name a recipient. */
  sample?: { readonly url: string; readonly columns: readonly string[] };
  /** The first few hosts in the file that are not the service's. */
  readonly unknownHosts = new Set<string>();
  /** The domains that rows with codes go to. */
  readonly domains = new Set<string | undefined>();
  private readonly codeColumns = new CodeColumnDetector();

  private constructor(
    readonly reader: RowReader,
    readonly target: TargetDomain,
    readonly options: ImportOptions,
  ) {}

  /** Reads the whole file before anything is sent, so that a problem with the file stops the import at the start. */
  static async run(reader: RowReader, target: TargetDomain, options: ImportOptions): Promise<FileScan> {
    const { maxRows = Infinity, signal } = options;
    const scan = new FileScan(reader, target, options);
    const dates = new DateOrderDetector();
    const unit = reader.unit.replace(/^./, (first) => first.toUpperCase());
    for await (const raw of reader.rows()) {
      const { line, content, unread } = raw;
      signal?.throwIfAborted();
      if (++scan.rows > maxRows) throw new TooManyRowsError(maxRows);
      scan.codeColumns.addGuessed(raw);
      if (content instanceof RowError) {
        scan.hasPasswords ||= unread?.some(([name, cell]) => cell && isSecretName(name)) ?? false;
        continue;
      }
      scan.hasPasswords ||= Boolean(content.password || content.password_hash);
      for (const date of [content.created_at, content.starts_at, content.expires_at]) {
        if (date) dates.add(date, unit, line);
      }
      // Past clicks cannot be added to a link later.
      if (content.clicks && !options.decimalMark && isAmbiguousCount(content.clicks)) {
        const message = `${unit} ${line}: the count ${quote(content.clicks)} can be read in two ways.`;
        throw new ImportError(message, DECIMAL_MARK_ADVICE);
      }
      try {
        scan.addLinks(raw, content);
      } catch (error) {
        // The import itself reports the row.
        if (!(error instanceof RowError)) throw error;
      }
    }
    scan.codeColumns.check(scan.domains.size > 0 || scan.census.hasSharedUrls || options.uniqueBy !== undefined);
    scan.dateOrder = options.dateOrder ?? dates.detect();
    return scan;
  }

  private addLinks(raw: RawRow, cells: Cells): void {
    const { target, census } = this;
    const addresses = target.listAddresses(cells);
    for (const { host, isUnknown } of addresses.length > 0 ? addresses : [target.place(cells)]) {
      if (host && isUnknown && this.unknownHosts.size < MAX_HOSTS) this.unknownHosts.add(host);
    }
    for (const address of addresses) {
      census.addresses.add(address.key);
      this.domains.add(address.domain);
    }
    this.isRespelt ||= isOwnExport(Object.keys(cells)) && TEXTS.some((field) => cells[field] && !raw.isExact?.(field));
    if (cells.external_id) census.externalIds.add(cells.external_id);
    if (addresses.length > 0) return;
    const url = parseRowUrl(cells);
    if (!this.sample && !cells.external_id) {
      const columns = raw.unread?.flatMap(([name, cell]) => (cell ? name : [])) ?? [];
      if (columns.length > 0) this.sample = { url, columns };
    }
    census.addCodeless(target.place(cells).domain, url, cells);
    this.codeColumns.add(raw);
  }
}
