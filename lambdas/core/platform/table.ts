import { setTimeout as sleep } from 'node:timers/promises';
import { DynamoDBClient, type DynamoDBClientConfig } from '@aws-sdk/client-dynamodb';
import {
  BatchGetCommand,
  DeleteCommand,
  DynamoDBDocumentClient,
  GetCommand,
  paginateQuery,
  PutCommand,
  QueryCommand,
  ScanCommand,
  UpdateCommand,
  type QueryCommandInput,
  type QueryCommandOutput,
  type ScanCommandInput,
  type UpdateCommandInput,
} from '@aws-sdk/lib-dynamodb';
import pMap from 'p-map';
import { AWS_CLIENT_CONFIG } from './aws-client.js';
import { attribute, compile, expr, joinWithCommas, type Expression } from './expression.js';

export type ItemKey = Record<string, string>;

export interface Page<Item> {
  readonly items: Item[];
  readonly next: ItemKey | undefined;
  /** How many items were read, before any filter. */
  readonly scanned: number;
}

interface PartitionPage<Item> {
  readonly items: Item[];
  /** The sort key to continue after. */
  readonly next: string | undefined;
}

interface UpdateOptions {
  readonly when?: Expression;
  readonly returns?: UpdateCommandInput['ReturnValues'];
}

type Input<Command> = Omit<Command, 'TableName'>;

/** DynamoDB's limit. */
export const KEYS_PER_BATCH = 100;
const MAX_BATCH_ATTEMPTS = 10;
const CONCURRENT_BATCHES = 8;

export const createDynamoClient = (config: DynamoDBClientConfig = AWS_CLIENT_CONFIG): DynamoDBDocumentClient =>
  DynamoDBDocumentClient.from(new DynamoDBClient(config), { marshallOptions: { removeUndefinedValues: true } });

const toPage = <Item>({ Items = [], LastEvaluatedKey, ScannedCount = 0 }: QueryCommandOutput): Page<Item> => ({
  items: Items as Item[],
  next: LastEvaluatedKey,
  scanned: ScannedCount,
});

/** All that the redirect function needs of a table. Its bundle has none of the rest. */
export class TableReader {
  constructor(
    protected readonly client: DynamoDBDocumentClient,
    readonly name: string,
  ) {}

  /** Strongly consistent. */
  async get<Item>(key: ItemKey, abortSignal?: AbortSignal): Promise<Item | undefined> {
    const command = new GetCommand({ TableName: this.name, Key: key, ConsistentRead: true });
    const { Item } = await this.client.send(command, abortSignal && { abortSignal });
    return Item as Item | undefined;
  }
}

/**
 * One DynamoDB table. A failed condition is a return value and not an exception. The SDK may retry a write that
 * succeeded, so a failed condition can be caused by the caller's own write.
 */
export class Table extends TableReader {
  /**
   * The items that exist, in no order. Strongly consistent.
   *
   * @param keys No two may be the same.
   * @param attributes By default, all.
   */
  async getMany<Item>(keys: readonly ItemKey[], attributes?: readonly string[]): Promise<Item[]> {
    const projection = compile({ ProjectionExpression: attributes && joinWithCommas(attributes.map(attribute)) });
    const read = async (Keys: ItemKey[]): Promise<Item[]> => {
      const items: Item[] = [];
      for (let attempt = 0; attempt < MAX_BATCH_ATTEMPTS; attempt++) {
        const RequestItems = { [this.name]: { Keys, ConsistentRead: true, ...projection } };
        const { Responses, UnprocessedKeys } = await this.client.send(new BatchGetCommand({ RequestItems }));
        items.push(...((Responses?.[this.name] ?? []) as Item[]));
        Keys = UnprocessedKeys?.[this.name]?.Keys ?? [];
        if (Keys.length === 0) return items;
        await sleep(Math.random() * 10 * 2 ** attempt);
      }
      throw new Error(`${this.name} left ${Keys.length} keys of a batch unread.`);
    };
    const batches = Array.from({ length: Math.ceil(keys.length / KEYS_PER_BATCH) }, (_, index) =>
      keys.slice(index * KEYS_PER_BATCH, (index + 1) * KEYS_PER_BATCH),
    );
    return (await pMap(batches, read, { concurrency: CONCURRENT_BATCHES })).flat();
  }

  /** False if the condition did not hold. */
  async put(item: object, when?: Expression): Promise<boolean> {
    const command = new PutCommand({ TableName: this.name, Item: item, ...compile({ ConditionExpression: when }) });
    return (await ignoreFailedCondition(this.client.send(command))) !== undefined;
  }

  /** The attributes that `returns` asks for, or undefined if the condition did not hold. */
  async update<Item>(
    key: ItemKey,
    change: Expression,
    { when, returns }: UpdateOptions = {},
  ): Promise<Item | undefined> {
    const expressions = compile({ UpdateExpression: change, ConditionExpression: when });
    const command = new UpdateCommand({ TableName: this.name, Key: key, ReturnValues: returns, ...expressions });
    const output = await ignoreFailedCondition(this.client.send(command));
    return output && ((output.Attributes ?? {}) as Item);
  }

  /** Sets the attributes, removes those that are undefined, and leaves the rest. False if the condition did not hold. */
  async setAttributes(key: ItemKey, attributes: object, when?: Expression): Promise<boolean> {
    const entries = Object.entries<unknown>({ ...attributes });
    const set = entries.flatMap(([name, value]) => (value === undefined ? [] : expr`${attribute(name)} = ${value}`));
    const removed = entries.flatMap(([name, value]) => (value === undefined ? attribute(name) : []));
    const remove = removed.length > 0 ? expr` REMOVE ${joinWithCommas(removed)}` : expr``;
    return (await this.update(key, expr`SET ${joinWithCommas(set)}${remove}`, { when })) !== undefined;
  }

  /** False if the condition did not hold. */
  async delete(key: ItemKey, when?: Expression): Promise<boolean> {
    const command = new DeleteCommand({ TableName: this.name, Key: key, ...compile({ ConditionExpression: when }) });
    return (await ignoreFailedCondition(this.client.send(command))) !== undefined;
  }

  async query<Item>(input: Input<QueryCommandInput>): Promise<Page<Item>> {
    return toPage(await this.client.send(new QueryCommand({ TableName: this.name, ...input })));
  }

  async queryAll<Item>(input: Input<QueryCommandInput>): Promise<Item[]> {
    const items: Item[] = [];
    for await (const page of paginateQuery({ client: this.client }, { TableName: this.name, ...input }))
      items.push(...toPage<Item>(page).items);
    return items;
  }

  /** All of a partition of the control table. */
  list<Item>(pk: string): Promise<Item[]> {
    return this.queryAll(partitionQuery(pk));
  }

  /** A page of such a partition. `after` is a sort key. */
  async page<Item>(pk: string, Limit: number, after?: string): Promise<PartitionPage<Item>> {
    const ExclusiveStartKey = after === undefined ? undefined : { pk, sk: after };
    const { items, next } = await this.query<Item>({ ...partitionQuery(pk), Limit, ExclusiveStartKey });
    return { items, next: next?.sk };
  }

  async scan<Item>(input: Input<ScanCommandInput>): Promise<Page<Item>> {
    return toPage(await this.client.send(new ScanCommand({ TableName: this.name, ...input })));
  }
}

/** The condition that an attribute still has the value that was read. Undefined stands for an item that did not exist. */
export const ifUnchanged = (name: string, value: unknown): Expression =>
  value === undefined ? expr`attribute_not_exists(${attribute(name)})` : expr`${attribute(name)} = ${value}`;

/** A strongly consistent query of one partition of the control table. */
export const partitionQuery = (pk: string): Input<QueryCommandInput> => ({
  KeyConditionExpression: 'pk = :pk',
  ExpressionAttributeValues: { ':pk': pk },
  ConsistentRead: true,
});

async function ignoreFailedCondition<Output>(write: Promise<Output>): Promise<Output | undefined> {
  try {
    return await write;
  } catch (error) {
    if (error instanceof Error && error.name === 'ConditionalCheckFailedException') return undefined;
    throw error;
  }
}
