/** Works an answer out once for each key, and keeps it as long as the key lasts. Further arguments count the first time. */
export function remembered<Key extends object, Rest extends Array<unknown>, Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const known = new WeakMap<Key, Value>()
  return (key, ...rest) => {
    if (!known.has(key)) known.set(key, compute(key, ...rest))
    return known.get(key) as Value
  }
}
