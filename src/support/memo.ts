/** Computes a value once for each object, for as long as that object lives or is the last that was asked about. */
export function memoized<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new WeakMap<Key, { readonly key: Key; readonly value: Value }>();
  let last: ReturnType<typeof known.get>;
  return (key) => {
    if (last?.key === key) return last.value;
    const entry = known.get(key);
    last = entry ?? { key, value: compute(key) };
    if (!entry) known.set(key, last);
    return last.value;
  };
}

/** Stands for undefined, so that one look-up tells a known value from a missing one. */
const NOTHING = Symbol();

/** Computes a value once for each text, for as long as the returned function lives. */
export function cached<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value | typeof NOTHING>();
  return (key) => {
    const kept = known.get(key);
    if (kept !== undefined) return (kept === NOTHING ? undefined : kept) as Value;
    const value = compute(key);
    known.set(key, value === undefined ? NOTHING : value);
    return value;
  };
}
