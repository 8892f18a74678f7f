// The stored form of rows, which docs/click-storage.md describes and users keep for years. It knows no column by name,
// so a release keeps the columns that a later one has added.
import { PbfReader, PbfWriter } from 'pbf';

/** A column that a row lacks is empty text, or zeros. */
export type Row = Readonly<Record<string, string | Uint8Array | undefined>>;

/** Each distinct text once, and for each row the place of its text. */
export interface TextColumn {
  readonly texts: readonly string[];
  readonly places: Uint32Array;
}

/** The width of a column of text. Any other width is that of each row's bytes. */
const TEXT = 0;

export function encodeRows(rows: readonly Row[]): Uint8Array {
  const names = new Set<string>();
  for (const row of rows) for (const name in row) if (row[name]) names.add(name);
  const writer = new PbfWriter();
  writer.writeVarint(rows.length);
  for (const name of names) {
    const values = rows.map((row) => row[name]);
    const width = values.find((value) => typeof value === 'object')?.length ?? TEXT;
    writer.writeString(name);
    writer.writeVarint(width);
    if (width === TEXT) writer.writeRawMessage(writeTexts, values as (string | undefined)[]);
    else writer.writeBytes(joinBytes(values as (Uint8Array | undefined)[], width));
  }
  return writer.finish();
}

function writeTexts(values: readonly (string | undefined)[], writer: PbfWriter): void {
  const texts = new Map<string, number>();
  const places = values.map((text = '') => texts.get(text) ?? texts.set(text, texts.size).size - 1);
  writer.writeVarint(texts.size);
  for (const text of texts.keys()) writer.writeString(text);
  if (texts.size > 1) for (const place of places) writer.writeVarint(place);
}

function joinBytes(values: readonly (Uint8Array | undefined)[], width: number): Uint8Array {
  const bytes = new Uint8Array(values.length * width);
  for (const [index, value] of values.entries()) if (value) bytes.set(value, index * width);
  return bytes;
}

/** Stored rows. A column is decoded only when it is asked for. */
export class Rows {
  readonly length: number;
  private readonly columns = new Map<string, { width: number; bytes: Uint8Array; text?: TextColumn }>();

  constructor(stored: Uint8Array) {
    const reader = new PbfReader(stored);
    this.length = reader.readVarint();
    while (reader.pos < reader.length) {
      this.columns.set(reader.readString(), { width: reader.readVarint(), bytes: reader.readBytes() });
    }
  }

  readText(name: string): TextColumn {
    const column = this.columns.get(name);
    if (column?.text) return column.text;
    const places = new Uint32Array(this.length);
    if (!column) return { texts: [''], places };
    const reader = new PbfReader(column.bytes);
    const texts = Array.from({ length: reader.readVarint() }, () => reader.readString());
    if (texts.length > 1) for (let index = 0; index < this.length; index++) places[index] = reader.readVarint();
    return (column.text = { texts, places });
  }

  /** What `convert` makes of a row's text. It is called once for each distinct text. */
  mapText<Value>(name: string, convert: (text: string) => Value): (index: number) => Value {
    const { texts, places } = this.readText(name);
    const values = texts.map(convert);
    return (index) => values[places[index] ?? 0] as Value;
  }

  /** Every row's bytes, one after another. */
  readBytes(name: string, width: number): Buffer {
    const bytes = this.columns.get(name)?.bytes;
    return bytes ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) : Buffer.alloc(this.length * width);
  }

  /** The indexes of the rows that `wants`. */
  select(wants: (index: number) => boolean = () => true): number[] {
    const indexes = [];
    for (let index = 0; index < this.length; index++) if (wants(index)) indexes.push(index);
    return indexes;
  }

  get(index: number): Row {
    const row: Record<string, Row[string]> = {};
    for (const [name, { width, bytes }] of this.columns) {
      const text = width === TEXT ? this.readText(name) : undefined;
      row[name] = text ? text.texts[text.places[index] ?? 0] : bytes.subarray(index * width, (index + 1) * width);
    }
    return row;
  }

  list(wants?: (index: number) => boolean): Row[] {
    return this.select(wants).map((index) => this.get(index));
  }
}
