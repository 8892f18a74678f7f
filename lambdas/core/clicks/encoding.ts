// The stored form of tallies, which docs/analytics.md describes and users keep for years. It is binary, because
// DynamoDB bills by the kilobyte, and the SDK takes far longer over nested lists than over bytes.
import { PbfReader, PbfWriter } from 'pbf';
import { dimensions, type NameCount } from './breakdown.js';
import { toTally, type Tally } from './tally.js';

export interface EncodedTallies {
  /** Each name that the tallies use, after a tab. They refer to it by its place, from 1. */
  readonly names: string;
  readonly tallies: Uint8Array;
}

const NO_TALLIES: EncodedTallies = { names: '', tallies: new Uint8Array() };

const FEW = 50;

const writer = new PbfWriter(new Uint8Array(4096));

/** Adds to what is already encoded, without decoding that. */
export function encodeTallies(tallies: readonly Tally[], before = NO_TALLIES): EncodedTallies {
  let { names } = before;
  const known = names.split('\t');
  // For a few names, a search is faster than making a map.
  const isFew = known.length < FEW && tallies.reduce((total, tally) => total + tally.clicks, 0) < FEW;
  const places = isFew ? undefined : new Map(known.map((name, place) => [name, place]));

  function writeName(name: string): void {
    let place = places ? (places.get(name) ?? -1) : known.indexOf(name);
    if (place < 0) {
      place = known.push(name) - 1;
      places?.set(name, place);
      names += `\t${name}`;
    }
    writer.writeVarint(place);
  }

  writer.pos = 0;
  for (const tally of tallies) {
    writer.writeVarint(tally.quarter);
    writer.writeVarint(tally.clicks);
    writer.writeVarint(tally.bots);
    writer.writeVarint(tally.scans);
    writer.writeBytes(tally.visitors);
    for (const dimension of dimensions) {
      const list = tally[dimension];
      if (tally.clicks <= 1) {
        writeName(list[0]?.[0] ?? '');
        continue;
      }
      writer.writeVarint(list.length);
      for (const entry of list) {
        writeName(entry[0]);
        writer.writeVarint(2 * entry[1] + (entry[2] ? 1 : 0));
        if (entry[2]) writer.writeVarint(entry[2]);
      }
    }
  }
  return { names, tallies: Buffer.concat([before.tallies, writer.buf.subarray(0, writer.pos)]) };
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
    tallies.push(toTally(counts, counts.clicks <= 1 ? readOnlyName : readList));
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
