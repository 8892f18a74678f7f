import { findCodeFault } from '../../../lambdas/contract/codes.js';
import { splitShortUrl } from '../sdk/short-url.js';
import { quote } from '../sdk/text.js';
import { ImportError } from './errors.js';
import { toWords } from './reading/names.js';
import { isSecretName } from './reading/restrictions.js';
import type { RawRow } from './reading/row-reader.js';

const SAMPLE_ROWS = 200;

const CODE_NAME =
  /short|slug|alias|kurz|kürzel|vanity|tiny|back ?half|\b(code|key|hash|token|path|address|handle|ending|suffix|from|link|url id|link id)\b/;
/** Columns about a recipient, a campaign or a page, whose cells can look like codes. */
const OTHER_NAME =
  /order|customer|client|user|member|recipient|contact|account|invoice|ticket|phone|mobile|mail|zip|post|country|lang|(first|last|sur|full) ?name|sku|product|promo|coupon|voucher|discount|campaign|channel|utm|medium|category|note|comment|description|image|photo|logo|icon|creat|updat|\b(ip|qr|status|error)\b/;

const isMost = (part: readonly unknown[], all: readonly unknown[]): boolean => part.length >= 0.8 * all.length;

/** One segment that is neither a number, a date, a name, a yes or no, nor a UUID. */
const isCodeLike = (code: string): boolean =>
  /^(?=.*\p{L})[^./]+$/u.test(code) && !/^(\p{Lu}\p{Ll}+|[tfyn]|true|false|yes|no|null|[\da-f-]{36})$/u.test(code);

/** A new code for a link that had one breaks every printed copy, so a column that may hold the old ones stops the import. */
export class CodeColumnDetector {
  private readonly samples = new Map<string, string[]>();
  private rows = 0;

  /** For each row that has no code. */
  add({ unread = [] }: RawRow): void {
    if (++this.rows > SAMPLE_ROWS) return;
    for (const [name, cell] of unread) if (cell) this.samples.set(name, [...(this.samples.get(name) ?? []), cell]);
  }

  /** @param needsName The file has codes or is for a merge, so a column's cells alone are too little to go by. */
  check(needsName: boolean): void {
    const suspects = [...this.samples].filter(([name, cells]) => {
      const words = toWords(name);
      if (!name || OTHER_NAME.test(words) || isSecretName(name)) return false;
      const codes = [...new Set(cells)].map((cell) => splitShortUrl(cell).code).filter((code) => !findCodeFault(code));
      return isMost(CODE_NAME.test(words) ? codes : needsName ? [] : codes.filter(isCodeLike), cells);
    });
    const [name, cells] = suspects.find(([each]) => CODE_NAME.test(toWords(each))) ?? suspects[0] ?? [];
    if (name === undefined) return;
    const example = quote(cells?.[0] ?? '');
    throw new ImportError(
      `The column ${quote(name)} is not read, and looks like the links' codes, such as ${example}.`,
      {
        hint: `To keep them, give --column ${quote(`code=${name}`)}. To make new codes, give --ignore ${quote(name)}.`,
        question: {
          text: `Does ${quote(name)} hold the codes?`,
          choices: [
            { label: 'Yes, keep these codes', answer: { column: [['code', name]] } },
            { label: 'No, make new codes', answer: { ignore: [name] } },
          ],
        },
      },
    );
  }
}
