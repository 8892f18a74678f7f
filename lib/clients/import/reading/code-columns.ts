import { findCodeFault } from '../../../../lambdas/contract/codes.js';
import { splitShortUrl } from '../../sdk/short-url.js';
import { quote } from '../../sdk/text.js';
import { ImportError } from '../errors.js';
import type { ImportOptions } from '../options.js';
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

const HTTP_STATUS = /^(200|30[1-478]|40[0134]|410|418|451|50[0-4])(\.0+)?!?$/;
const BOOLEAN = /^(true|false|wahr|falsch|vrai|faux|verdadero|falso)$/i;

const isMost = (part: readonly unknown[], all: readonly unknown[]): boolean => part.length >= 0.8 * all.length;

const areMost = (cells: readonly string[], pattern: RegExp): boolean =>
  isMost(
    cells.filter((cell) => pattern.test(cell)),
    cells,
  );

/** One segment that is neither a number, a date, a name, a yes or no, nor a UUID. */
const isCodeLike = (code: string): boolean =>
  /^(?=.*\p{L})[^./]+$/u.test(code) &&
  !/^\p{Lu}\p{Ll}+$/u.test(code) &&
  !/^([tfyn]|yes|no|null|[\da-f-]{36})$/i.test(code);

/** How much an unread column looks like the codes: 0 for not at all. */
function rate(name: string, cells: readonly string[], needsName: boolean): number {
  const words = toWords(name);
  const codes = [...new Set(cells)].map((cell) => splitShortUrl(cell).code).filter((code) => !findCodeFault(code));
  if (!name || isSecretName(name) || PICTURE_NAME.test(words) || !isMost(codes, cells)) return 0;
  if (!needsName && areMost(cells, /^\//)) return 3;
  if (OTHER_NAME.test(words) || areMost(cells, HTTP_STATUS) || areMost(cells, BOOLEAN)) return 0;
  if (CODE_NAME.test(words)) return 2;
  return Number(!needsName && isMost(codes.filter(isCodeLike), cells));
}

function addSamples(samples: Samples, cells: RawRow['unread'] = []): void {
  for (const [name, cell] of cells) {
    const known = samples.get(name) ?? [];
    if (cell && known.length < SAMPLE_CELLS) samples.set(name, [...known, cell]);
  }
}

function askAboutCodes(message: string, name: string, other: string, hint: string, answer: ImportOptions) {
  const choices = [
    { label: 'Yes, keep these codes', answer: { column: [['code', name] as const] } },
    { label: `No, ${other}`, answer },
  ];
  return new ImportError(message, {
    hint: `If they are the codes, give --column ${quote(`code=${name}`)}. To ${other}, give ${hint}.`,
    question: { text: `Does ${quote(name)} hold the codes?`, choices },
  });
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
      const holds = `The column ${quote(name)} holds values such as ${quote(cells[0] ?? '')}, which look like`;
      if (areMost(cells, HTTP_STATUS)) {
        const hint = `--column ${quote(`redirect_status=${name}`)}`;
        const answer = { column: [['redirect_status', name] as const] };
        throw askAboutCodes(`${holds} HTTP statuses.`, name, 'read them as statuses', hint, answer);
      }
      if (areMost(cells, BOOLEAN)) {
        throw askAboutCodes(`${holds} yes and no.`, name, 'ignore it', `--ignore ${quote(name)}`, { ignore: [name] });
      }
    }
    const [suspect] = [...this.unread]
      .map(([name, cells]) => ({ name, example: quote(cells[0] ?? ''), rating: rate(name, cells, needsName) }))
      .sort((a, b) => b.rating - a.rating);
    if (!suspect?.rating) return;
    const { name, example } = suspect;
    const message = `The column ${quote(name)} is not read, and looks like the links' codes, such as ${example}.`;
    throw askAboutCodes(message, name, 'make new codes', `--ignore ${quote(name)}`, { ignore: [name] });
  }
}
