/** A DynamoDB expression with its values, or a part of one. */
export class Expression {
  constructor(
    readonly texts: readonly string[],
    /** One between each two texts. */
    readonly values: readonly unknown[] = [],
  ) {}
}

/**
 * For example: expr`SET #until = ${time}`. A value is sent apart from the text, unless it is another expression.
 * `#name` stands for the attribute `name`, for the words that DynamoDB reserves.
 */
export const expr = (texts: readonly string[], ...values: unknown[]): Expression => new Expression(texts, values);

/** An attribute whose name is not known beforehand. */
export const attribute = (name: string): Expression => new Expression([`#${name}`]);

export const joinWithCommas = (parts: readonly Expression[]): Expression =>
  new Expression([...parts.map((_, index) => (index === 0 ? '' : ', ')), ''], parts);

/** The members of a request: each of `expressions` as text, and the names and values that they share. */
export function compile(expressions: Readonly<Record<`${string}Expression`, Expression | undefined>>): object {
  const values: [string, unknown][] = [];
  function write(part: unknown): string {
    if (part instanceof Expression) return String.raw({ raw: part.texts }, ...part.values.map(write));
    const placeholder = `:v${values.length}`;
    values.push([placeholder, part]);
    return placeholder;
  }
  const texts = Object.entries(expressions).flatMap(([member, part]) => (part ? [[member, write(part)] as const] : []));
  const names = texts.flatMap(([, text]) => text.match(/#\w+/g) ?? []).map((name) => [name, name.slice(1)] as const);
  return {
    ...Object.fromEntries(texts),
    // DynamoDB refuses an empty map.
    ...(names.length > 0 && { ExpressionAttributeNames: Object.fromEntries(names) }),
    ...(values.length > 0 && { ExpressionAttributeValues: Object.fromEntries(values) }),
  };
}
