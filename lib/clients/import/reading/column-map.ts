import { quote } from '../../sdk/text.js';
import { RowError } from '../errors.js';
import type { Field } from '../fields.js';
import type { ImportOptions } from '../options.js';
import type { Remark } from '../remarks.js';
import { isBlank } from '../values/scalars.js';
import { checkColumns, findField, isMultiple, matchColumns } from './columns.js';
import { normaliseName } from './names.js';
import { isExportOnly } from './own-export.js';
import { findProduct, type Product } from './products.js';
import { createRestrictionTest } from './restrictions.js';
import type { Cells, RawRow } from './row-reader.js';

export type RowContent = Pick<RawRow, 'content' | 'unread'>;

interface UnreadColumn {
  readonly index: number;
  readonly name: string;
  readonly mayRestrict: (cell: string) => boolean;
}

/** What becomes of each column of a table, or each key of a JSON object. */
export class ColumnMap {
  readonly matched: readonly (Field | undefined)[];
  /** Neither read nor ignored by name. */
  private readonly unread: readonly UnreadColumn[];
  /** It may be read as another field too. */
  private readonly uniqueIndex: number;

  constructor(
    readonly names: readonly string[],
    private readonly options: ImportOptions,
    readonly product: Product | undefined = findProduct(names.map(normaliseName)),
  ) {
    const keys = names.map(normaliseName);
    const skipped = [...(options.ignore ?? []).map(normaliseName), ...(product?.harmless ?? [])];
    this.matched = matchColumns(names, options, product);
    this.uniqueIndex = options.uniqueBy === undefined ? -1 : keys.indexOf(normaliseName(options.uniqueBy));
    this.unread = names.flatMap((name, index) =>
      this.listFields(index).length > 0 || skipped.includes(normaliseName(name)) || isExportOnly(name, names)
        ? []
        : { index, name, mayRestrict: createRestrictionTest(name) },
    );
  }

  /** Throws if two columns could hold one field. */
  check(): this {
    checkColumns(this.names, this.matched);
    return this;
  }

  read(row: readonly string[]): RowContent {
    const getCell = (index: number): string => row[index]?.trim() ?? '';
    const unread = this.unread.map(({ name, index }) => [name, getCell(index)] as const);
    const restricting = this.unread.filter(({ index, mayRestrict }) => mayRestrict(getCell(index)));
    if (restricting.length > 0)
      return { unread, content: this.toRestrictionError(restricting.map(({ name }) => name)) };

    const cells: Cells = {};
    this.matched.forEach((field, index) => {
      if (field) cells[field] = (isMultiple(field) && cells[field] ? `${cells[field]}|` : '') + getCell(index);
    });
    const { uniqueBy } = this.options;
    if (uniqueBy === undefined) return { unread, content: cells };
    const external_id = getCell(this.uniqueIndex);
    // What a spreadsheet leaves of a long number, or of a failed look-up, is the same for many recipients.
    if (isBlank(external_id) || /^(\d([.,]\d+)?e\+\d+|#N\/A|#[A-Z]+[!?])$/i.test(external_id)) {
      const cause = external_id ? `is ${quote(external_id)}` : 'is empty';
      const content = new RowError(`${quote(uniqueBy)} ${cause}, so it does not tell this row from others.`);
      return { unread, content };
    }
    return { unread, content: { ...cells, external_id } };
  }

  describe(): Remark {
    const read = this.names.flatMap((name, index) =>
      this.listFields(index).map((field) =>
        normaliseName(name) === normaliseName(field) ? field : `${field} from ${quote(name)}`,
      ),
    );
    const unread = this.names.filter(
      (name, index) => name && this.listFields(index).length === 0 && !isExportOnly(name, this.names),
    );
    const rest = unread.length > 0 ? ` Not reading ${unread.map(quote).join(', ')}.` : '';
    return { message: `Reading ${read.join(', ')}.${rest}` };
  }

  private listFields(index: number): Field[] {
    const field = this.matched[index];
    return [...new Set([...(field ? [field] : []), ...(index === this.uniqueIndex ? ['external_id' as const] : [])])];
  }

  /** It never quotes a cell, which may be a password. */
  private toRestrictionError(names: readonly string[]): RowError {
    const [name = ''] = names;
    const field = findField(name);
    const readable: Field[] =
      field === 'password' ? [field, 'password_hash'] : field && !this.matched.includes(field) ? [field] : [];
    const ignoring = names.map((each) => `--ignore ${quote(each)}`).join(' ');
    const reading = readable.map((each) => `--column ${quote(`${each}=${name}`)}`).join(' or ');
    return new RowError(
      `${names.map(quote).join(' and ')} ${names.length > 1 ? 'are' : 'is'} not read, and may restrict or route the link.`,
      {
        hint: `${reading && `To read ${quote(name)}, give ${reading}. `}To make the link regardless, give ${ignoring}.`,
        question: {
          text: `${quote(name)} may restrict or route links. What should become of it?`,
          choices: [
            ...readable.map((each) => ({
              label: each === 'password_hash' ? 'Lock those links' : `Read it as ${each}`,
              answer: { column: [[each, name] as const] },
            })),
            { label: 'Ignore it, and make the links without it', answer: { ignore: [name] } },
          ],
        },
      },
    );
  }
}
