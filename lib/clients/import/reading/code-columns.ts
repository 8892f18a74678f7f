import { findCodeFault } from '../../../../lambdas/contract/codes.js';
import { splitShortUrl } from '../../sdk/short-url.js';
import { quote } from '../../sdk/text.js';
import { ImportError } from '../errors.js';
import { ask, type Choice } from '../questions.js';
import { toWords } from './names.js';
import { isSecretName } from './restrictions.js';
import type { RawRow } from './row-reader.js';

type Samples = Map<string, string[]>;

const SAMPLE_CELLS = 200;

const CODE_NAME =
  /short|slug|alias|kurz|kürzel|vanity|tiny|back ?half|\b(code|key|hash|token|path|address|handle|ending|suffix|from|link|url id|link id)\b/;
const PICTURE_NAME = /image|photo|logo|icon/;
/** Columns about a recipient, a campaign or a page, whose cells can look like codes. */
const OTHER_NAME =
  /order|customer|client|user|member|recipient|contact|account|invoice|ticket|phone|mobile|mail|zip|post|country|lang|(first|last|sur|full) ?name|sku|product|promo|coupon|voucher|discount|campaign|channel|utm|medium|category|note|comment|description|creat|updat|\b(ip|qr|status|error)\b/;

const HTTP_STATUS = /^(200|30[1-478]|40[0134]|410|418|451|50[0-4])(\.0+|!| .*)?$/;
const BOOLEAN = /^(true|false|wahr|falsch|vrai|faux|verdadero|falso|y|n|yes|no|ja|nein|oui|non)$/i;

const isMost = (count: number, all: readonly string[]): boolean => count >= 0.8 * all.length;

const areMost = (cells: readonly string[], pattern: RegExp): boolean =>
  isMost(cells.filter((cell) => pattern.test(cell)).length, cells);

/** One segment that is neither a number, a date, a name, a yes or no, nor a UUID. */
const isCodeLike = (code: string): boolean =>
  /^(?=.*\p{L})[^./]+$/u.test(code) && !/^\p{Lu}\p{Ll}+$/u.test(code) && !/^([tf]|null|[\da-f-]{36})$/i.test(code);

/** How much an unread column looks like the codes: 0 for not at all. */
function rate(name: string, cells: readonly string[], needsName: boolean): number {
  const words = toWords(name);
  const codes = [...new Set(cells)].map((cell) => splitShortUrl(cell).code).filter((code) => !findCodeFault(code));
  if (!name || isSecretName(name) || PICTURE_NAME.test(words) || !isMost(codes.length, cells)) return 0;
  if (!needsName && areMost(cells, /^\//)) return 3;
  if (OTHER_NAME.test(words) || areMost(cells, HTTP_STATUS) || areMost(cells, BOOLEAN)) return 0;
  if (CODE_NAME.test(words)) return 2;
  return Number(!needsName && isMost(codes.filter(isCodeLike).length, cells));
}

function addSamples(samples: Samples, cells: RawRow['unread'] = []): void {
  for (const [name, cell] of cells) {
    const known = samples.get(name) ?? [];
    if (cell && known.length < SAMPLE_CELLS) samples.set(name, [...known, cell]);
  }
}

function askAboutCodes(name: string, finding: string, other: Choice): ImportError {
  const keep: Choice = ['Yes, keep these codes', { column: [['code', name]] }];
  return new ImportError(
    `The column ${quote(name)} ${finding}.`,
    ask(`Does ${quote(name)} hold the codes?`, [keep, other]),
  );
}

/** A new or wrong code for a link that had one breaks every printed copy, so doubt about their column stops the import. */
export class CodeColumnDetector {
  private readonly unread: Samples = new Map();
  private readonly guessed: Samples = new Map();

  /** For each row that has no code. */
  add({ unread }: RawRow): void {
    addSamples(this.unread, unread);
  }

  /** For every row. */
  addGuessed({ guessedCodes }: RawRow): void {
    addSamples(this.guessed, guessedCodes);
  }

  /** @param needsName The file has codes or is for a merge, so a column's cells alone are too little to go by. */
  check(needsName: boolean): void {
    for (const [name, cells] of this.guessed) {
      const holds = `holds values such as ${quote(cells[0] ?? '')}, which look like`;
      const asStatus: Choice = ['No, read them as statuses', { column: [['redirect_status', name]] }];
      if (areMost(cells, HTTP_STATUS)) throw askAboutCodes(name, `${holds} HTTP statuses`, asStatus);
      if (areMost(cells, BOOLEAN))
        throw askAboutCodes(name, `${holds} yes and no`, ['No, ignore it', { ignore: [name] }]);
    }
    const [suspect] = [...this.unread]
      .map(([name, cells]) => ({ name, example: quote(cells[0] ?? ''), rating: rate(name, cells, needsName) }))
      .sort((a, b) => b.rating - a.rating);
    if (!suspect?.rating) return;
    const { name, example } = suspect;
    const finding = `is not read, and looks like the links' codes, such as ${example}`;
    throw askAboutCodes(name, finding, ['No, make new codes', { ignore: [name] }]);
  }
}
