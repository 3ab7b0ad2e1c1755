interface Store<Key, Value> {
  has(key: Key): boolean;
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

function keptIn<Key, Value>(known: Store<Key, Value>, compute: (key: Key) => Value): (key: Key) => Value {
  return (key) => {
    const kept = known.get(key);
    if (kept !== undefined || known.has(key)) return kept as Value;
    const value = compute(key);
    known.set(key, value);
    return value;
  };
}

/** Computes a value once for each object, for as long as that object lives. */
export const memoized = <Key extends object, Value>(compute: (key: Key) => Value): ((key: Key) => Value) =>
  keptIn(new WeakMap<Key, Value>(), compute);

/** Computes a value once for each text, for as long as the returned function lives. */
export const cached = <Value>(compute: (key: string) => Value): ((key: string) => Value) =>
  keptIn(new Map<string, Value>(), compute);
