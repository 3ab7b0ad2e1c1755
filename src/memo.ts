interface Store<Key, Value> {
  get(key: Key): Value | undefined;
  set(key: Key, value: Value): unknown;
}

/** Stands for undefined, so that one look-up tells a known value from a missing one. */
const NOTHING = Symbol();

function remember<Key, Value>(
  known: Store<Key, Value | typeof NOTHING>,
  compute: (key: Key) => Value,
): (key: Key) => Value {
  return (key) => {
    const kept = known.get(key);
    if (kept !== undefined) return (kept === NOTHING ? undefined : kept) as Value;
    const value = compute(key);
    known.set(key, value === undefined ? NOTHING : value);
    return value;
  };
}

/** Computes a value once for each object, for as long as that object lives. */
export const memoized = <Key extends object, Value>(compute: (key: Key) => Value): ((key: Key) => Value) =>
  remember(new WeakMap(), compute);

/** Computes a value once for each text, for as long as the returned function lives. */
export const cached = <Value>(compute: (key: string) => Value): ((key: string) => Value) =>
  remember(new Map(), compute);
