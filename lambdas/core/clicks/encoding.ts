// The stored form of tallies, which docs/click-storage.md describes and users keep for years. It is binary, because
// DynamoDB bills by the kilobyte.
import { PbfReader, PbfWriter } from 'pbf';
import { dimensions, mapDimensions, type NameCount } from './name-lists.js';
import type { Tally } from './tally.js';

export function encodeTally({ clicks, bots, scans, visitors, lists, unknownLists = new Map() }: Tally): Uint8Array {
  const writer = new PbfWriter();
  for (const number of [clicks, bots, scans]) writer.writeVarint(number);
  writer.writeBytes(visitors);
  for (const [column, list] of [
    ...dimensions.map(({ name, column }) => [column, lists[name]] as const),
    ...unknownLists,
  ]) {
    if (list.length === 0) continue;
    writer.writeString(column);
    writer.writeVarint(list.length);
    for (const [name, count, missed] of list) {
      writer.writeString(name);
      writer.writeVarint(2 * count + (missed ? 1 : 0));
      if (missed) writer.writeVarint(missed);
    }
  }
  return writer.finish();
}

export function readList(reader: PbfReader, readName: () => string): NameCount[] {
  const list: NameCount[] = [];
  for (let left = reader.readVarint(); left > 0; left--) {
    const name = readName();
    const marked = reader.readVarint();
    list.push([name, Math.floor(marked / 2), marked % 2 ? reader.readVarint() : 0]);
  }
  return list;
}

/** What every format's tally starts with. */
export const readCounts = (reader: PbfReader) => ({
  clicks: reader.readVarint(),
  bots: reader.readVarint(),
  scans: reader.readVarint(),
  visitors: reader.readBytes(),
});

export function decodeTally(stored: Uint8Array): Tally {
  const reader = new PbfReader(stored);
  const counts = readCounts(reader);
  const found = new Map<string, NameCount[]>();
  while (reader.pos < reader.length)
    found.set(
      reader.readString(),
      readList(reader, () => reader.readString()),
    );
  const lists = mapDimensions(({ column }) => found.get(column) ?? []);
  for (const { column } of dimensions) found.delete(column);
  return { ...counts, lists, unknownLists: found };
}

export function encodeNumbers(numbers: readonly number[]): Uint8Array {
  const bytes = new PbfWriter();
  for (const number of numbers) bytes.writeVarint(number);
  return bytes.finish();
}

export function decodeNumbers(bytes: Uint8Array): number[] {
  const reader = new PbfReader(bytes);
  const numbers = [];
  while (reader.pos < reader.length) numbers.push(reader.readVarint());
  return numbers;
}
