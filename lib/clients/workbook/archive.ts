import { Inflate, strFromU8, unzipSync, type UnzipFileInfo } from 'fflate';
import { Parser } from 'htmlparser2';

/** A small zip file can unpack to gigabytes. */
const MAX_UNPACKED_MEGABYTES = 250;
/** One chunk can unpack to a thousand times its size. */
const CHUNK_BYTES = 2048;
const MAX_DEPTH = 100;
/** What precedes a part's data: a signature, 26 bytes that end with two lengths, a name and extra fields. */
const HEADER = { signature: 0x04034b50, nameLength: 26, extraLength: 28, size: 30 };

/** The workbook may be sound, but is more than is read. */
export class TooLargeError extends Error {}

export type Attributes = Readonly<Partial<Record<string, string>>>;

/** Elements are named without a namespace's prefix. */
export interface XmlVisitor {
  open?(name: string, attributes: Attributes, parent?: string): void;
  text?(text: string, element?: string, parent?: string): void;
  close?(name: string): void;
}

/** The XML parts of a workbook's zip file. Each is parsed while it is unpacked, so that none is in memory whole. */
export class Archive {
  private readonly parts = new Map<string, UnzipFileInfo>();
  private readonly starts = new Map<string, number>();
  private unpacked = 0;

  constructor(private readonly bytes: Uint8Array) {
    unzipSync(bytes, { filter: (part) => !this.parts.set(part.name.toLowerCase(), part) });
    // fflate does not say where a part starts, and its own streaming reader guesses where one ends.
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let at = 0; at + HEADER.size < bytes.length; at++) {
      if (view.getUint32(at, true) !== HEADER.signature) continue;
      const nameEnd = at + HEADER.size + view.getUint16(at + HEADER.nameLength, true);
      const name = strFromU8(bytes.subarray(at + HEADER.size, nameEnd)).toLowerCase();
      const start = nameEnd + view.getUint16(at + HEADER.extraLength, true);
      this.starts.set(name, start);
      at = start + (this.parts.get(name)?.size ?? 0) - 1;
    }
  }

  /** Throws if the part is missing or damaged. */
  parse(path: string, visitor: XmlVisitor): void {
    const open: string[] = [];
    const parser = new Parser(
      {
        onopentag(fullName, attributes) {
          const name = fullName.slice(fullName.indexOf(':') + 1);
          visitor.open?.(name, attributes, open.at(-1));
          if (open.push(name) > MAX_DEPTH) throw new Error(`${path} is nested too deeply.`);
        },
        ontext: (text) => visitor.text?.(text, open.at(-1), open.at(-2)),
        onclosetag() {
          const name = open.pop() ?? '';
          visitor.close?.(name);
        },
      },
      { xmlMode: true },
    );
    const decoder = new TextDecoder('utf-8', { fatal: true });
    // XML reads CRLF as one line feed, and this parser does not.
    this.unpack(path, (chunk) => parser.write(decoder.decode(chunk, { stream: true }).replace(/\r(?=\n|$)/g, '')));
    if (open.length > 0) throw new Error(`${path} is cut short.`);
  }

  /** What a part refers to, by id. A target inside the archive is given as a whole path. */
  readRelationships(path: string): Map<string | undefined, { type?: string; target: string }> {
    const found = new Map<string | undefined, { type?: string; target: string }>();
    const list = path.replace(/[^/]*$/, (name) => `_rels/${name}.rels`);
    if (!this.parts.has(list.toLowerCase())) return found;
    this.parse(list, {
      open(_, { Id, Type, Target }) {
        if (Target === undefined) return;
        const type = Type?.split('/').at(-1);
        const target = type === 'hyperlink' ? Target : URL.parse(Target, `file:///${path}`)?.pathname.slice(1);
        found.set(Id, { type, target: target ?? '' });
      },
    });
    return found;
  }

  private unpack(path: string, take: (chunk: Uint8Array) => void): void {
    const [part, start] = [this.parts.get(path.toLowerCase()), this.starts.get(path.toLowerCase())];
    if (!part || start === undefined) throw new Error(`${path} is missing.`);
    this.unpacked += part.originalSize;
    if (this.unpacked > MAX_UNPACKED_MEGABYTES * 1_000_000) {
      throw new TooLargeError(`The workbook unpacks to over ${MAX_UNPACKED_MEGABYTES} MB.`);
    }
    let left = part.originalSize;
    const count = (chunk: Uint8Array): void => {
      if ((left -= chunk.length) >= 0) take(chunk);
    };
    const inflater = part.compression === 0 ? { push: count } : new Inflate(count);
    const data = this.bytes.subarray(start, start + part.size);
    for (let at = 0; at < data.length && left >= 0; at += CHUNK_BYTES) {
      inflater.push(data.subarray(at, at + CHUNK_BYTES), at + CHUNK_BYTES >= data.length);
    }
    if (left !== 0) throw new Error(`${path} does not have the size that the archive states.`);
  }
}
