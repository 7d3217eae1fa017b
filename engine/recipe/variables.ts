import type { Report } from "./problems.ts"
import type { VariableUse } from "./recipe.ts"
import { isText, lineOf, mapTexts, type Value } from "./value.ts"

export type Environment = Readonly<Record<string, string | undefined>>

/** Fills in the variables of a value that stands under the top-level key `usedIn`. */
export type Expand = (value: Value, usedIn: string) => Value

const REFERENCE = /\$\$\{|\$\{(?:([A-Za-z_]\w*)(?::-([^{}]*))?\})?/g
const MALFORMED = "A variable is written ${NAME} or ${NAME:-default}. For the characters themselves, write $${."

/** `text` as a recipe's file must give it, so that none of it is taken for a variable. */
export const withoutVariables = (text: string): string => text.replaceAll("${", () => "$${")

export const variablesIn = (text: string): Array<{ readonly name: string; readonly hasDefault: boolean }> =>
  [...text.matchAll(REFERENCE)].flatMap(([, name, fallback]) =>
    name === undefined ? [] : [{ name, hasDefault: fallback !== undefined }],
  )

/** Expands after parsing, so that no variable can add YAML of its own. `uses` grows as `expand` is called. */
export function variablesFrom(env: Environment, report: Report): { expand: Expand; uses: Array<VariableUse> } {
  const uses: Array<VariableUse> = []

  function expandText(value: Value<string>, usedIn: string): Value {
    const { content: template, place } = value
    let fromEnvironment = false
    let broken = false
    const content = template.replace(REFERENCE, (written, name?: string, fallback?: string) => {
      if (written === "$${") return "${"
      const found = name !== undefined && Object.hasOwn(env, name) ? env[name] : undefined
      if (name !== undefined && found) {
        fromEnvironment = true
        uses.push({ name, usedIn, where: place ? lineOf(place) : "" })
        return found
      }
      if (fallback !== undefined) return fallback
      broken = true
      const column = place && (place.source.indexOf(written, place.column - 1) + 1 || place.column)
      report(name === undefined ? MALFORMED : missing(name, found), { ...place, column })
      return ""
    })
    if (broken) return { ...value, broken }
    if (fromEnvironment) return { ...value, content, template }
    return { ...value, content }
  }

  return { uses, expand: (value, usedIn) => mapTexts(value, (text) => retype(text, expandText(text, usedIn))) }
}

// CI systems pass a secret that does not exist as an empty string.
function missing(name: string, found: string | undefined): string {
  const state = found === undefined ? "is not set" : "is empty"
  return `The environment variable ${name} ${state}. Set it, or give a default: \${${name}:-default}.`
}

/** Notes the number or boolean that a value may also stand for, if it is wholly one variable. */
function retype(written: Value<string>, expanded: Value): Value {
  if (!isText(expanded) || !/^\$\{[^{}]*\}$/.test(written.content)) return expanded
  const text = expanded.content.trim()
  if (text === "true" || text === "false") return { ...expanded, typed: text === "true" }
  return /^-?\d+(\.\d+)?$/.test(text) ? { ...expanded, typed: Number(text) } : expanded
}
