import type { Link } from '../../../../lambdas/api/types.js';
import { formatAddress } from '../../../../lambdas/contract/codes.js';
import { quote } from '../../sdk/text.js';
import type { FileScan } from '../file-scan.js';
import type { Cells, RawRow } from '../reading/row-reader.js';
import { RowError } from '../errors.js';
import { joinRemarks, type Advice } from '../remarks.js';
import { toRowKeys, type RowAddress } from '../target-domain.js';
import { checkCode } from '../values/codes.js';
import { parseRow, type Row } from '../values/row.js';
import { ensureDerivedLink } from './derived-code.js';
import type { EnsureResult, LinkWriter, OwnedRow } from './link-writer.js';
import { describeLock, findConflict } from './protection.js';
import { reconcile } from './reconcile.js';

/** What became of one of a row's links, or of a row that could not be read. */
export interface RowOutcome extends Advice {
  readonly action: 'created' | 'updated' | 'unchanged' | 'failed';
  readonly code?: string;
  /** Undefined for the default domain. */
  readonly domain?: string;
  readonly row?: Row;
  readonly link?: Link;
  readonly message?: string;
  /** The row had no code. */
  readonly hasNewCode?: boolean;
}

/** Turns rows into links. Call `importRow` in the order of the file. The calls may overlap. */
export class RowImporter {
  private readonly firstUses = new Map<string, { line: number; host?: string; row: Row; done: Promise<RowOutcome> }>();
  private readonly sharedLinks = new Map<string, Promise<RowOutcome>>();

  constructor(
    private readonly writer: LinkWriter,
    private readonly scan: FileScan,
  ) {}

  async importRow({ line, content }: RawRow): Promise<RowOutcome[]> {
    if (content instanceof RowError) return [toFailedOutcome(content)];
    const { options, dateOrder, target } = this.scan;
    const warnings: string[] = [];
    try {
      const read = parseRow(content, { ...options, dateOrder }, (message) => warnings.push(message));
      const row = { ...read, owner: options.owner ?? this.writer.chooseOwner(read) };
      const addresses = target.listAddresses(content);
      // The row has one count of clicks and one external id, however many codes it has.
      const further = { ...row, clicks: undefined, settings: { ...row.settings, external_id: undefined } };
      const outcomes = await Promise.all(
        addresses.length === 0
          ? [this.importWithoutCode(content, row)]
          : addresses.map((address, index) => this.importCodeOnce(address, index === 0 ? row : further, line)),
      );
      const warned = warnings.length > 0 ? outcomes.find(({ action }) => action !== 'failed') : undefined;
      const notes = warnings.map((message) => ({ message }));
      return outcomes.map((outcome) =>
        outcome === warned ? { ...outcome, ...joinRemarks([outcome, ...notes]) } : outcome,
      );
    } catch (error) {
      return [toFailedOutcome(error)];
    }
  }

  /** Equal rows get the first one's link without a request, so a dry run counts them as the import does. */
  private async importWithoutCode(cells: Cells, owned: OwnedRow): Promise<RowOutcome> {
    const { scan } = this;
    const row = { ...owned, domain: scan.target.place(cells).domain };
    const { urlKey, rowKey } = toRowKeys(row.domain, row.settings.url, cells);
    const first = this.sharedLinks.get(rowKey);
    if (first) return { ...(await first), action: 'unchanged', message: undefined, hint: undefined };
    const done = ensureDerivedLink(this.writer, { ...row, code_style: undefined }, scan.repeats.has(urlKey)).then(
      async (result) => ({ ...(await this.toOutcome(result, row)), hasNewCode: true }),
    );
    if (scan.equalRows.has(rowKey)) this.sharedLinks.set(rowKey, done);
    return done;
  }

  /** An export of several domains can repeat a code. The first row keeps it, even with `--update`. */
  private async importCodeOnce(address: RowAddress, owned: OwnedRow, line: number): Promise<RowOutcome> {
    const { code, domain, host, key } = address;
    const row = { ...owned, domain };
    const first = this.firstUses.get(key);
    if (!first) {
      const done = this.importCode(code, row);
      if (this.scan.repeats.has(key)) this.firstUses.set(key, { line, host, row, done });
      return done;
    }
    const { action, link } = await first.done;
    const repeat = `${formatAddress({ code, domain })} is also on ${this.scan.reader.unit} ${first.line}`;
    const apart =
      host && first.host && host !== first.host
        ? ` They were on ${quote(first.host)} and ${quote(host)}, and stay apart only on two domains of the service.`
        : '';
    const conflict = findConflict(first.row, row) ?? (action === 'failed' ? 'which failed' : undefined);
    const message = `${repeat}, ${conflict ?? 'which is the one that counts'}.${apart}`;
    if (conflict) return { action: 'failed', code, domain, message };
    return { action: 'unchanged', code, domain, row, link, message };
  }

  private async importCode(code: string, row: OwnedRow): Promise<RowOutcome> {
    try {
      checkCode(code);
      return await this.toOutcome(await this.writer.ensureLink(code, row), row);
    } catch (error) {
      return { ...toFailedOutcome(error), code, domain: row.domain };
    }
  }

  private async toOutcome(result: EnsureResult, row: OwnedRow): Promise<RowOutcome> {
    const address = { code: result.code, domain: row.domain };
    const name = formatAddress(address);
    if (result.state === 'taken') throw new RowError(`the code ${name} is taken, and not by a link of yours.`);
    if (result.state === 'found') {
      const { notes, ...outcome } = await reconcile(this.writer, result, row, this.scan.options.update);
      return { ...address, row, ...outcome, ...joinRemarks(notes) };
    }
    const ruling = row.alsoBlocked ? 'blocked' : row.ruling;
    const demoted = ruling && !this.writer.canSetStatus({ ...row, ruling });
    const state = row.alsoBlocked ? 'deleted and disabled' : 'disabled';
    const notes = joinRemarks([
      demoted ? { message: `${name} is ${state}, since only an admin can mark it ${ruling}.` } : undefined,
      describeLock(name, row),
    ]);
    return { action: 'created', ...address, row, link: result.link, ...notes };
  }
}

function toFailedOutcome(error: unknown): RowOutcome {
  if (error instanceof RowError) return { action: 'failed', message: error.message, ...error.advice };
  throw error;
}
