import { open, writeFile, type FileHandle } from 'node:fs/promises';
import { getMessage, usageError } from '../../../terminal/errors.js';
import { scratchFile } from '../scratch.js';

export interface Line {
  readonly number: number;
  readonly text: string;
  /** The line break as it was written, which belongs to the cell if it is inside quotes. */
  readonly end: string;
}

export const LONGEST_ROW = 1_000_000;

/** A text file that can be read from its start any number of times. */
export class Source {
  constructor(
    private readonly file: FileHandle,
    private readonly encoding = 'utf-8',
  ) {}

  /** `-` is standard input. A pipe can be read only once, so it is copied to disk first. */
  static async open(name: string, encoding: string): Promise<Source> {
    try {
      const file = name === '-' ? undefined : await open(name);
      if (file && (await file.stat()).isFile()) return new Source(file, encoding);
      const copy = await scratchFile();
      await writeFile(copy, file?.createReadStream() ?? process.stdin);
      return new Source(copy, encoding);
    } catch (error) {
      throw usageError(`Cannot read ${name}: ${getMessage(error)}`);
    }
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
      if (rest.length > LONGEST_ROW) throw usageError(`Line ${number} is over a million characters long.`);
    }
    if (rest) yield { number, text: rest.replace(/\r$/, ''), end: '' };
  }

  close(): Promise<void> {
    return this.file.close();
  }

  private async *text(): AsyncGenerator<string> {
    const decoder = new TextDecoder(this.encoding, { fatal: true });
    const buffer = Buffer.alloc(32_768);
    for (let position = 0, more = true; more;) {
      const { bytesRead } = await this.file.read(buffer, 0, buffer.length, position);
      position += bytesRead;
      more = bytesRead > 0;
      try {
        yield decoder.decode(buffer.subarray(0, bytesRead), { stream: more });
      } catch {
        throw usageError(
          `The file is not ${decoder.encoding.toUpperCase()} text. Save it as "CSV UTF-8", or name its encoding, ` +
            'such as --encoding windows-1252 or --encoding utf-16le.',
        );
      }
    }
  }
}
