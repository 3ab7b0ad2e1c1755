/** The items by key, in the order in which each key first occurs. Node 20 has no `Map.groupBy`. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, [T, ...T[]]> {
  const groups = new Map<K, [T, ...T[]]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** The first of each group of items that have the same key. */
export const uniqueBy = <T>(items: Iterable<T>, keyOf: (item: T) => string): T[] =>
  Array.from(groupBy(items, keyOf).values(), ([first]) => first);
