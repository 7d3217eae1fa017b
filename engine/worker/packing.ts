import { dataOf, isList, isMap, mapChildren, valueOf, type Path, type Value } from "../recipe/value.ts"
import { withoutVariables } from "../recipe/variables.ts"
import type { Order } from "./order.ts"

// A step's options on their way to a worker, which expands their variables again.

type Packed = Pick<Order["steps"][number], "options" | "places">

/** The default of a variable that is set is not needed, and may be a password. */
function withoutUnusedDefaults(template: string, used: ReadonlySet<string>): string {
  return template.replace(/\$\$\{|\$\{(\w+):-[^{}]*\}/g, (written, name?: string) =>
    name !== undefined && used.has(name) ? `\${${name}}` : written,
  )
}

/** `used` are the variables that were taken from the environment. */
export function pack(written: Value, used: ReadonlySet<string>): Packed {
  const places: Record<string, Packed["places"][string]> = {}
  function unexpand(value: Value, path: Path): Value {
    const { content, template, place } = value
    if (template !== undefined) return { content: withoutUnusedDefaults(template, used) }
    if (typeof content === "string") return { content: withoutVariables(content) }
    if (place && isMap(value)) places[JSON.stringify(path)] = { file: place.file, line: place.line }
    return mapChildren(value, (child, key) => unexpand(child, [...path, key]))
  }
  return { options: dataOf(unexpand(written, [])), places }
}

export function unpack({ options, places }: Packed): Value {
  function place(value: Value, path: Path): Value {
    const at = places[JSON.stringify(path)]
    const placed = mapChildren(value, (child, key) => place(child, [...path, key]))
    return at ? { ...placed, place: { ...at, column: 1, source: "" } } : placed
  }
  return place(valueOf(options), [])
}

/** Each text, number and boolean in a value, with the keys that lead to it. */
export function leavesOf(value: Value, path: Path = []): Array<{ readonly leaf: Value; readonly path: Path }> {
  if (isMap(value)) return [...value.content].flatMap(([key, child]) => leavesOf(child, [...path, key]))
  if (isList(value)) return value.content.flatMap((child, index) => leavesOf(child, [...path, String(index)]))
  return value.content === null ? [] : [{ leaf: value, path }]
}
