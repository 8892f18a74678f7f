// The stored form of tallies, which docs/click-storage.md describes and users keep for years. It is binary, because
// DynamoDB bills by the kilobyte.
import { PbfReader, PbfWriter } from 'pbf';
import type { EncodedTallies } from './day-item.js';
import { dimensions, mapDimensions, type NameCount } from './name-lists.js';
import type { Tally } from './tally.js';

/** Nothing marks the end of a stored tally, so a further list would make those that are stored unreadable. */
type Format2Lists = readonly { readonly position: 0 | 1 | 2 | 3 | 4 | 5 | 6 }[];

const NO_TALLIES: EncodedTallies = { names: '', tallies: new Uint8Array() };

/** Adds to what is already encoded, without decoding that. */
export function encodeTallies(tallies: readonly Tally[], before = NO_TALLIES): EncodedTallies {
  const places = new Map(before.names.split('\t').map((name, place) => [name, place]));
  const writer = new PbfWriter();

  function writeName(name: string): void {
    const place = places.get(name) ?? places.size;
    places.set(name, place);
    writer.writeVarint(place);
  }

  function writeOnlyName(list: readonly NameCount[]): void {
    writeName(list[0]?.[0] ?? '');
  }

  function writeList(list: readonly NameCount[]): void {
    writer.writeVarint(list.length);
    for (const [name, clicks, missed] of list) {
      writeName(name);
      writer.writeVarint(2 * clicks + (missed ? 1 : 0));
      if (missed) writer.writeVarint(missed);
    }
  }

  for (const { quarter, clicks, bots, scans, visitors, lists } of tallies) {
    for (const number of [quarter, clicks, bots, scans]) writer.writeVarint(number);
    writer.writeBytes(visitors);
    const write = clicks <= 1 ? writeOnlyName : writeList;
    for (const { name } of dimensions satisfies Format2Lists) write(lists[name]);
  }
  return { names: [...places.keys()].join('\t'), tallies: Buffer.concat([before.tallies, writer.finish()]) };
}

export function decodeTallies(encoded: EncodedTallies): Tally[] {
  const names = encoded.names.split('\t');
  const reader = new PbfReader(encoded.tallies);
  const readName = () => names[reader.readVarint()] ?? '';

  function readOnlyName(): NameCount[] {
    const name = readName();
    return name ? [[name, 1]] : [];
  }

  function readList(): NameCount[] {
    const list: NameCount[] = [];
    for (let left = reader.readVarint(); left > 0; left--) {
      const name = readName();
      const marked = reader.readVarint();
      list.push([name, Math.floor(marked / 2), marked % 2 ? reader.readVarint() : 0]);
    }
    return list;
  }

  const tallies = [];
  while (reader.pos < reader.length) {
    const counts = {
      quarter: reader.readVarint(),
      clicks: reader.readVarint(),
      bots: reader.readVarint(),
      scans: reader.readVarint(),
      visitors: reader.readBytes(),
    };
    tallies.push({ ...counts, lists: mapDimensions(counts.clicks <= 1 ? readOnlyName : readList) });
  }
  return tallies;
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
