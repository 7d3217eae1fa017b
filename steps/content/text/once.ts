/** Several rules ask the same of one page or view. The answer lasts as long as its key. */
export function once<Key extends object, Rest extends Array<unknown>, Value>(
  compute: (key: Key, ...rest: Rest) => Value,
): (key: Key, ...rest: Rest) => Value {
  const known = new WeakMap<Key, Value>()
  return (key, ...rest) => {
    if (!known.has(key)) known.set(key, compute(key, ...rest))
    return known.get(key) as Value
  }
}
