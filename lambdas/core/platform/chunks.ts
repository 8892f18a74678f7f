/** Splits `items`, in order, into runs within `limit`. An item that is over its size by itself gets a run of its own. */
export function chunkBySize<Item>(
  items: readonly Item[],
  measure: (item: Item) => number,
  limit: { readonly count: number; readonly size: number },
): Item[][] {
  const chunks: Item[][] = [];
  let size = 0;
  for (const item of items) {
    const own = measure(item);
    const last = chunks.at(-1);
    if (last && last.length < limit.count && size + own <= limit.size) {
      last.push(item);
      size += own;
    } else {
      chunks.push([item]);
      size = own;
    }
  }
  return chunks;
}
