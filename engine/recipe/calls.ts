import { ACTION_REF } from "../../schemas/recipe.ts"
import { shorthandOf } from "../../schemas/shorthand.ts"
import type { Action, Reporter, Step } from "../../schemas/step.ts"
import { commentAdvice } from "./explain.ts"
import type { Report } from "./problems.ts"
import { suggest } from "./suggest.ts"
import { validate } from "./validator.ts"
import { isList, isMap, isText, quote, replaceAt, show, valueAt, type Value } from "./value.ts"

// Steps and actions are called alike: by a bare name, or by a map from the name to its options.

export interface Vocabulary {
  readonly actions: ReadonlyMap<string, Action>
  readonly reporters: ReadonlyMap<string, Reporter>
  /** A plugin failed to load, so a name that is unknown may still be right. */
  readonly incomplete?: boolean
}

export interface Checking extends Vocabulary {
  readonly report: Report
}

export interface Call<Callee> {
  readonly callee: Callee
  /** As written. */
  readonly options: Value
}

export function readCall<Callee>(
  written: Value,
  noun: "step" | "action",
  known: ReadonlyMap<string, Callee>,
  checking: Checking,
): Call<Callee> | undefined {
  const { report } = checking
  if (written.broken) return undefined
  if (isText(written)) {
    const callee = lookUp(written, noun, known, checking)
    return callee && { callee, options: { content: null, place: written.place } }
  }
  const [first, second] = isMap(written) ? written.content : []
  if (first === undefined) {
    report(
      `Each ${noun} is a name, or a map from one name to its options. This one is ${show(written)}.`,
      written.place,
    )
    return undefined
  }
  const [name, options] = first
  const callee = lookUp({ content: name, place: options.keyPlace }, noun, known, checking)
  if (second === undefined) return callee && { callee, options }
  const [other, { keyPlace }] = second
  const advice = known.has(other)
    ? `Each ${noun} is an item of its own: start it with a dash.`
    : "If it is an option, indent it further than the name."
  report(`${quote(other)} stands level with the ${noun} ${quote(name)}. ${advice}`, keyPlace)
  return callee && { callee, options: { ...options, broken: true } }
}

function lookUp<Callee>(
  name: Value<string>,
  noun: string,
  known: ReadonlyMap<string, Callee>,
  { report, incomplete }: Checking,
): Callee | undefined {
  const found = known.get(name.content)
  if (found !== undefined || incomplete) return found
  const written = name.template === undefined ? name.content : undefined
  const lacksColon = written !== undefined && known.has(written.split(/[:\s]/, 1)[0] ?? "")
  const advice = lacksColon ? " Put a colon and a space after the name." : suggest(written, [...known.keys()])
  report(`There is no ${noun} named ${show(name)}.${advice || ` A plugin can add ${noun}s.`}`, name.place)
  return undefined
}

/** The options that `run` gets: checked, with shorthands expanded and defaults filled in, in nested actions too. */
export function checkOptions({ callee, options }: Call<Step | Action>, checking: Checking): Value {
  const { report } = checking
  if (options.broken) return options
  if (callee.options === undefined) {
    const isEmpty = options.content === null || (isMap(options) && options.content.size === 0)
    if (!isEmpty) report(`${callee.name} takes no options. Write its name alone.`, options.place)
    return { ...options, content: new Map() }
  }
  if (options.comment && callee.shorthand) {
    report(`${callee.name} is empty. ${commentAdvice(options.comment)}`, options.place)
    return options
  }
  const { value, references } = validate(callee.options, longhand(callee, options), callee.name, report)
  return references.reduce((whole, { to, path }) => {
    if (to === ACTION_REF) return replaceAt(whole, path, (call) => checkAction(call, checking))
    const name = valueAt(whole, path)
    if (name && isText(name)) lookUp(name, "reporter", checking.reporters, checking)
    return whole
  }, value)
}

function checkAction(written: Value, checking: Checking): Value {
  const call = readCall(written, "action", checking.actions, checking)
  if (call === undefined) return written
  return { place: written.place, content: new Map([[call.callee.name, checkOptions(call, checking)]]) }
}

function longhand(callee: Step | Action, options: Value): Value {
  const { place, keyPlace } = options
  const takesMap = [callee.options?.type ?? "object"].flat().includes("object")
  if (options.content === null) return takesMap ? { place, keyPlace, content: new Map() } : options
  const shorthand = shorthandOf(callee)
  if (isMap(options) || shorthand === undefined) return options
  const option = shorthand.takesList && !isList(options) ? { place, content: [options] } : options
  return { place, keyPlace, content: new Map([[shorthand.name, option]]) }
}
