import { createDecoder, hasBom } from '../../sdk/decode-text.js';
import { ImportError } from '../errors.js';
import { ask } from '../questions.js';

/** Bytes that can be read any number of times. A browser's `File` is one. */
export interface ImportFile {
  readonly size: number;
  slice(start: number, end: number): { arrayBuffer(): Promise<ArrayBuffer> };
}

export interface Line {
  readonly number: number;
  readonly text: string;
  /** The line break as it was written, which belongs to the cell if it is inside quotes. */
  readonly end: string;
}

export const LONGEST_ROW = 1_000_000;

const CHUNK_BYTES = 32_768;
/** Node's longest string has 536 million characters. */
const MAX_WHOLE_MEGABYTES = 250;

const ENCODING_ADVICE = ask('Which encoding does the file have? You can also name another.', [
  ['Western European, or Windows-1252', { encoding: 'windows-1252' }],
  ['UTF-16', { encoding: 'utf-16le' }],
]);

export class LongLineError extends ImportError {}

/** A file as text. */
export class Source {
  constructor(
    private readonly file: ImportFile,
    private readonly encoding?: string,
  ) {}

  async readAll(): Promise<string> {
    if (this.file.size > MAX_WHOLE_MEGABYTES * 1_000_000) {
      throw new ImportError(`A file of this format is read whole, and may have ${MAX_WHOLE_MEGABYTES} MB. Split it.`);
    }
    let all = '';
    for await (const chunk of this.text()) all += chunk;
    return all;
  }

  async *lines(): AsyncGenerator<Line> {
    let number = 1;
    let rest = '';
    for await (const chunk of this.text()) {
      // A carriage return at the very end may be the first half of a line break.
      const parts = (rest + chunk).split(/(\r\n|\n|\r(?!$))/);
      rest = parts.pop() ?? '';
      for (let at = 0; at < parts.length; at += 2) {
        yield { number: number++, text: parts[at] ?? '', end: parts[at + 1] ?? '' };
      }
      if (rest.length > LONGEST_ROW) throw new LongLineError(`Line ${number} is over a million characters long.`);
    }
    if (rest) yield { number, text: rest.replace(/\r$/, ''), end: '' };
  }

  private async *text(): AsyncGenerator<string> {
    const read = async (start: number) =>
      new Uint8Array(await this.file.slice(start, Math.min(start + CHUNK_BYTES, this.file.size)).arrayBuffer());
    const first = await read(0);
    const decoder = createDecoder(first, this.encoding);
    const message = `The file is not ${decoder.encoding.toUpperCase()} text. Save it as "CSV UTF-8".`;
    const notText = () => new ImportError(message, hasBom(first) ? {} : ENCODING_ADVICE);
    for (let start = 0; start < this.file.size; start += CHUNK_BYTES) {
      const bytes = start === 0 ? first : await read(start);
      let text: string;
      try {
        text = decoder.decode(bytes, { stream: start + CHUNK_BYTES < this.file.size });
      } catch {
        throw notText();
      }
      // UTF-16 without a byte-order mark can be valid in another encoding, but every other character is then a null.
      if (start === 0 && /\0[^\0]\0[^\0]\0/.test(text)) throw notText();
      yield text;
    }
  }
}
