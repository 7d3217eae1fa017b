import { abridged } from "../../schemas/text.ts"

// A recipe as a tree in which every value knows where it was written, through merging, variables and shorthands.

export interface Place {
  /** As it is shown: relative to the working folder, if it lies inside. */
  readonly file: string
  readonly line: number
  readonly column: number
  /** The text of the line. */
  readonly source: string
}

export type Path = ReadonlyArray<string>

export interface Value<Content = unknown> {
  /** An array of values, a `Map` of them, or a scalar. */
  readonly content: Content
  readonly place?: Place
  /** Of its key, for a value in a map. */
  readonly keyPlace?: Place
  /** The text as written, where the environment had a part in it. Messages and the fingerprint use only this. */
  readonly template?: string
  /** What a value that is wholly one variable stands for, if text will not do. */
  readonly typed?: number | boolean
  /** It has been reported, and its content means nothing. */
  readonly broken?: boolean
  /** For an empty value: a comment that looks like the value meant, such as `#search`. */
  readonly comment?: string
}

export type ListValue = Value<ReadonlyArray<Value>>
export type MapValue = Value<ReadonlyMap<string, Value>>

export const isList = (value: Value): value is ListValue => Array.isArray(value.content)
export const isMap = (value: Value): value is MapValue => value.content instanceof Map
export const isText = (value: Value): value is Value<string> => typeof value.content === "string" && !value.broken

export const itemsOf = (value: Value | undefined): ReadonlyArray<Value> => (value && isList(value) ? value.content : [])

export function valueAt(value: Value | undefined, [key, ...rest]: Path): Value | undefined {
  if (value === undefined || key === undefined) return value
  return valueAt(isMap(value) ? value.content.get(key) : itemsOf(value)[Number(key)], rest)
}

export function mapChildren(value: Value, change: (child: Value, key: string) => Value): Value {
  if (isList(value)) return { ...value, content: value.content.map((item, index) => change(item, String(index))) }
  if (!isMap(value)) return value
  return { ...value, content: new Map([...value.content].map(([key, child]) => [key, change(child, key)])) }
}

export function mapTexts(value: Value, change: (text: Value<string>) => Value): Value {
  return isText(value) ? change(value) : mapChildren(value, (child) => mapTexts(child, change))
}

export function replaceAt(value: Value, [key, ...rest]: Path, change: (old: Value) => Value): Value {
  if (key === undefined) return change(value)
  return mapChildren(value, (child, each) => (each === key ? replaceAt(child, rest, change) : child))
}

/** Plain data as a tree. Whatever `known` already holds is kept, with its place. */
export function valueOf(data: unknown, known?: Value): Value {
  if (typeof data !== "object" || data === null) return known ?? { content: data }
  const child = (key: string, each: unknown): Value => valueOf(each, valueAt(known, [key]))
  if (Array.isArray(data)) return { ...known, content: data.map((item, index) => child(String(index), item)) }
  const entries = Object.entries(data).filter(([, each]) => each !== undefined)
  return { ...known, content: new Map(entries.map(([key, each]) => [key, child(key, each)])) }
}

const origins = new WeakMap<object, Value>()

export function dataOf(value: Value): unknown {
  if (isList(value)) return value.content.map(dataOf)
  if (!isMap(value)) return value.content
  const data = Object.fromEntries([...value.content].map(([key, child]) => [key, dataOf(child)]))
  origins.set(data, value)
  return data
}

/** Where an object that `dataOf` made was written. */
export const placeOf = (data: object): Place | undefined => origins.get(data)?.place

/** An object that `dataOf` made, with each variable in place of its value. */
export function asWritten(data: object): unknown {
  const unexpand = (value: Value): Value =>
    value.template === undefined ? mapChildren(value, unexpand) : { content: value.template }
  const origin = origins.get(data)
  return origin ? dataOf(unexpand(origin)) : data
}

export const lineOf = ({ file, line }: Place): string => `${file}:${line}`

const LONGEST_QUOTE = 80

export function quote(text: string): string {
  return JSON.stringify(abridged(text, LONGEST_QUOTE))
}

/** How a message refers to a value. It never gives away what came from the environment. */
export function show(value: Value): string {
  if (value.template !== undefined) return `the value of ${quote(value.template)}`
  if (isList(value)) return "a list"
  if (isMap(value)) return "a map"
  if (typeof value.content === "string") return quote(value.content)
  return value.content === null ? "empty" : String(value.content as number | boolean)
}
