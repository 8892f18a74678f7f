import type { DynamoDBDocumentClient } from '@aws-sdk/lib-dynamodb';
import { Expression } from '../platform/expression.js';
import { Table, type ItemKey } from '../platform/table.js';

type Item = Readonly<Record<string, unknown>>;

/** Whatever `DryRunTable` does not override fails here, so that a new kind of write cannot reach the real table. */
const NO_CLIENT = {
  send: () => Promise.reject(new Error('A dry run can only get, put and delete items.')),
} as unknown as DynamoDBDocumentClient;

/** Reads a real table, and keeps its writes in memory, where its later reads find them. */
export class DryRunTable extends Table {
  /** Undefined for an item that was deleted. */
  private readonly written = new Map<string, Item | undefined>();

  constructor(
    private readonly real: Table,
    private readonly keyNames: readonly string[],
  ) {
    super(NO_CLIENT, real.name);
  }

  override async get<Found>(key: ItemKey): Promise<Found | undefined> {
    const name = JSON.stringify(this.toKey(key));
    const stored = this.written.has(name) ? undefined : await this.real.get(key);
    return (this.written.has(name) ? this.written.get(name) : stored) as Found | undefined;
  }

  override put(item: object, when?: Expression): Promise<boolean> {
    return this.write(this.toKey(item), item as Item, when);
  }

  override delete(key: ItemKey, when?: Expression): Promise<boolean> {
    return this.write(this.toKey(key), undefined, when);
  }

  private async write(key: ItemKey, item: Item | undefined, when?: Expression): Promise<boolean> {
    const name = JSON.stringify(key);
    const stored = await this.get<Item>(key);
    // Another write may have come during the read.
    const current = this.written.has(name) ? this.written.get(name) : stored;
    if (when && !holds(when, current ?? {})) return false;
    this.written.set(name, item);
    return true;
  }

  private toKey(item: object): ItemKey {
    return Object.fromEntries(this.keyNames.map((name) => [name, String((item as Item)[name])]));
  }
}

/** The words and brackets of an expression, with each value in an object. */
const tokenise = (part: unknown): (string | { value: unknown })[] =>
  part instanceof Expression
    ? part.texts.flatMap((text, at) => [
        ...(text.match(/[()]|[^\s()#]+/g) ?? []),
        ...(at < part.values.length ? tokenise(part.values[at]) : []),
      ])
    : [{ value: part }];

/** Evaluates the part of DynamoDB's conditions that a create uses, and throws for the rest. */
function holds(condition: Expression, item: Item): boolean {
  const tokens = tokenise(condition);
  const unknown = () => new Error(`A dry run cannot evaluate the condition ${condition.texts.join('…')}.`);
  const skip = (word: string) => tokens[0] === word && tokens.shift() !== undefined;

  function readOperand(): unknown {
    const token = tokens.shift();
    return typeof token === 'string' ? item[token] : token?.value;
  }
  function readBracketed<Value>(read: () => Value): Value {
    if (!skip('(')) throw unknown();
    const value = read();
    if (!skip(')')) throw unknown();
    return value;
  }
  function readTest(): boolean {
    if (tokens[0] === '(') return readBracketed(readAny);
    if (skip('attribute_exists')) return readBracketed(readOperand) !== undefined;
    if (skip('attribute_not_exists')) return readBracketed(readOperand) === undefined;
    const left = readOperand();
    if (skip('=')) return left === readOperand();
    if (skip('<=')) return Number(left) <= Number(readOperand());
    throw unknown();
  }
  function readList(word: string, read: () => boolean): boolean[] {
    const results = [read()];
    while (skip(word)) results.push(read());
    return results;
  }
  function readAny(): boolean {
    return readList('OR', () => readList('AND', readTest).every(Boolean)).some(Boolean);
  }

  const result = readAny();
  if (tokens.length > 0) throw unknown();
  return result;
}
