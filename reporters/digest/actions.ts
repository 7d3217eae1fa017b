import type { ActionCall } from "../../schemas/step.ts"
import { describeTarget, type Target } from "../../schemas/target.ts"

// A view's actions, in words that a person can follow.

type Options = Readonly<Record<string, unknown>>

const textOf = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value))
const quoted = (value: unknown): string => `"${textOf(value)}"`
const each = (value: unknown): Array<unknown> => [value].flat()

const namesElement = (options: Options): boolean => ["selector", "role", "label"].some((key) => key in options)

/** Of a list of selectors, the first stands for all. */
const elementOf = (options: Options): string =>
  describeTarget({ ...options, selector: each(options["selector"])[0] } as Target)

function awaited(options: Options): string {
  const { gone, text, url } = options
  const things = [
    namesElement(options) && elementOf(options),
    gone !== undefined && `${describeTarget(gone as Target)} to go`,
    text !== undefined && `the text ${quoted(text)}`,
    url !== undefined && `the address ${textOf(url)}`,
    "for" in options && textOf(options["for"]),
  ]
  return things.filter((thing) => thing !== false).join(" and ")
}

const STORES: Options = { local: "local storage", session: "session storage", cookies: "the cookies" }

function stored(options: Options): string {
  const settings = Object.entries(options).flatMap(([store, items]) =>
    Object.entries(items as Options).map(([key, value]) => `${key} to ${quoted(value)} in ${textOf(STORES[store])}`),
  )
  return settings.join(", ")
}

/** For each built-in action, the option that its shorthand stands for, and its wording. */
const WORDINGS = new Map<string, readonly [shorthand: string, say: (options: Options) => string]>([
  ["goto", ["url", ({ url }) => `Go to ${textOf(url)}`]],
  ["back", ["", () => "Go back"]],
  ["scroll", ["to", ({ to }) => `Scroll ${to === "top" || to === "bottom" ? "to the " : ""}${textOf(to)}`]],
  ["open", ["selector", (options) => `Open ${elementOf(options)}`]],
  ["click", ["selector", (options) => `Click ${elementOf(options)}${options["confirm"] ? ", and confirm" : ""}`]],
  ["hover", ["selector", (options) => `Hover over ${elementOf(options)}`]],
  [
    "select",
    ["option", (options) => `Choose ${each(options["option"]).map(quoted).join(", ")} in ${elementOf(options)}`],
  ],
  ["wait", ["for", (options) => `Wait for ${awaited(options)}`]],
  ["storage", ["local", (options) => `Set ${stored(options)}`]],
  [
    "type",
    [
      "text",
      (options) => `Type ${"text" in options ? quoted(options["text"]) : "a one-time code"} into ${elementOf(options)}`,
    ],
  ],
  [
    "press",
    [
      "key",
      (options) =>
        `Press ${each(options["key"]).map(textOf).join(", then ")}${namesElement(options) ? ` on ${elementOf(options)}` : ""}`,
    ],
  ],
])

export function describeAction(call: ActionCall): string {
  const [name = "", given] = Object.entries(call)[0] ?? []
  const wording = WORDINGS.get(name)
  if (!wording) return `Do ${JSON.stringify(call)}`
  const [shorthand, say] = wording
  const isMap = typeof given === "object" && given !== null && !Array.isArray(given)
  return say(isMap ? (given as Options) : { [shorthand]: given })
}
