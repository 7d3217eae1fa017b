import * as Flag from "effect/cli/Flag"
import * as Option from "effect/Option"
import type { ActionCall } from "../../schemas/step.ts"
import { listFlag, repeatedFlag, textFlag, toggle } from "./flags.ts"

// As whom, on what and in which state: the flags of the commands that take no recipe, and the steps they stand for.

type Pair = readonly [key: string, value: string]

const KEY_AND_VALUE = /^([^=]+)=(.*)$/s
/** The `=` of an attribute selector is not the one that parts the two, nor is a `]` in its quotes its end. */
const SELECTOR_AND_TEXT = /^((?:\\.|\[(?:"[^"]*"|'[^']*'|[^\]"'])*\]|[^=[\\])+)=(.*)$/s

function pairsFlag(name: string, metavar: string, shape: RegExp, description: string): Flag.Flag<ReadonlyArray<Pair>> {
  const pairOf = (text: string): Option.Option<Pair> => {
    const [, key, value = ""] = shape.exec(text) ?? []
    return key === undefined ? Option.none() : Option.some([key, value])
  }
  return Flag.String(name).pipe(
    Flag.withMetavar(metavar),
    Flag.withDescription(description),
    Flag.filterMap(pairOf, () => metavar),
    Flag.atLeast(0),
  )
}

export const viewInputs = {
  session: textFlag("session", "FILE", 'A login, as "curbcut login" saves it'),
  chromeProfile: textFlag("chrome-profile", "DIR", "A Chrome profile, from a copy of which the login is taken"),
  localStorage: pairsFlag("local-storage", "KEY=VALUE", KEY_AND_VALUE, "In place before each page starts. Repeatable"),
  sessionStorage: pairsFlag("session-storage", "KEY=VALUE", KEY_AND_VALUE, "Likewise, in session storage"),
  device: listFlag("device", "NAME", "desktop, iphone, android, or a preset of Playwright's. Repeatable"),
  userAgent: textFlag("user-agent", "TEXT", "Replaces each device's user agent, and keeps the rest"),
  open: repeatedFlag("open", "SELECTOR", "Also audit with this opened. Several are opened in turn"),
  openTarget: textFlag("open-target", "SELECTOR", "What the last --open must make visible"),
  type: pairsFlag("type", "SELECTOR=TEXT", SELECTOR_AND_TEXT, "Also audit with this typed, after --open. Repeatable"),
  explore: toggle("explore", "Find and open menus, dialogs and tabs unaided"),
}

export type ViewChoices = {
  readonly [Name in keyof typeof viewInputs]?: (typeof viewInputs)[Name] extends Flag.Flag<infer A> ? A : never
} & {
  /** As a recipe gives them, after those of the flags. */
  readonly actions?: ReadonlyArray<ActionCall> | undefined
}

/** What is wrong with the flags as a whole, as a sentence. */
export const faultOfViews = ({ open = [], openTarget }: ViewChoices): string | undefined =>
  openTarget !== undefined && open.length === 0 ? "--open-target needs --open, which names what to click." : undefined

/** They go before the recipe's sources. */
export function accessSteps(choices: ViewChoices): Array<unknown> {
  const { session, chromeProfile, localStorage = [], sessionStorage = [] } = choices
  const storage = {
    ...(localStorage.length > 0 && { local: Object.fromEntries(localStorage) }),
    ...(sessionStorage.length > 0 && { session: Object.fromEntries(sessionStorage) }),
  }
  const steps: Array<unknown> = []
  if (session !== undefined) steps.push({ auth: { session } })
  if (chromeProfile !== undefined) steps.push({ auth: { chromeProfile } })
  if (Object.keys(storage).length > 0) steps.push({ auth: { do: [{ storage }] } })
  return steps
}

/** They go after the recipe's sources. */
export function variantSteps(choices: ViewChoices): Array<unknown> {
  const { device = [], userAgent, open = [], openTarget: target, type = [], explore = false } = choices
  const presets = device.length > 0 || userAgent === undefined ? device : ["desktop"]
  const actions = [
    ...open.map((selector, index) => ({ open: { selector, ...(index === open.length - 1 && target && { target }) } })),
    ...type.map(([selector, text]) => ({ type: { selector, text } })),
    ...(choices.actions ?? []),
  ]
  const name = choices.actions?.length ? "after actions" : type.length > 0 ? "typed" : "opened"
  const steps: Array<unknown> = []
  if (presets.length > 0) steps.push({ device: presets.map((preset) => (userAgent ? { preset, userAgent } : preset)) })
  if (actions.length > 0) steps.push({ state: { name, do: actions } })
  if (explore) steps.push("explore")
  return steps
}
