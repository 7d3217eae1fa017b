import * as Effect from "effect/Effect"
import type { Reuse } from "../../schemas/step.ts"
import { Browser } from "../browser/browser.ts"
import { digestOf } from "../ids.ts"
import type { PlannedStep, Recipe } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"
import { Plan } from "../run/plan.ts"
import { looksLikeToken, type Secrets } from "../secrets/secrets.ts"
import type { Check } from "../visit/checks.ts"
import type { Heading } from "../visit/log.ts"
import type { Setting } from "../visit/setting.ts"
import type { Cache } from "./cache.ts"

/** How a view is reached. */
export interface Basis {
  readonly setting: Setting
  /** The step that leads to its state. Absent for a page as loaded. */
  readonly planned?: PlannedStep
}

/** A declaration that throws is none. */
export function reuseOf({ step, options }: Check): Reuse | undefined {
  try {
    return step.reuse?.(options)
  } catch {
    return undefined
  }
}

const hasSecretAction = (data: unknown, actions: Recipe["actions"]): boolean =>
  typeof data === "object" &&
  Object.entries(data ?? {}).some(([key, value]) => actions.get(key)?.secrets || hasSecretAction(value, actions))

/** A state that types, stores or runs a plugin's code may be a login by another name. */
export function maySignIn({ isPlugin, options }: PlannedStep, { recipe, secrets }: Run["Service"]): boolean {
  const mayRunPlugin = recipe.plugins.length > 0 && Object.hasOwn(Object(options), "do")
  return isPlugin === true || mayRunPlugin || hasSecretAction(options, recipe.actions) || secrets.holdsAny(options)
}

/** An address with a token may sign its visitor in, and then lead to one that shows no trace of that. */
export function holdsToken({ href, searchParams, hash }: URL, secrets: Secrets): boolean {
  const values = [...searchParams.values(), ...new URLSearchParams(hash.slice(1)).values()]
  return values.some(looksLikeToken) || secrets.holdsAny(href)
}

const outlineOf = ({ step, options }: PlannedStep): unknown => [step.name, step.version, options]

/** Names a view together with all that decides its results, but for the page itself. It is free of host and port. */
export const keyOf = Effect.fnUntraced(function* (
  cache: Cache,
  heading: Heading,
  { setting: { device, asked }, planned }: Basis,
  checks: ReadonlyArray<Check>,
) {
  const { recipe, site, briefing } = yield* Run
  const { explorers, judgeLink } = yield* Plan
  const browser = yield* Browser.use(({ version }) => version)
  const { viewTimeout, settleTimeout } = recipe.limits
  return digestOf([
    [yield* Effect.promise(() => cache.machine), browser, recipe.plugins.map(({ digest }) => digest)],
    [site.start.protocol, recipe.allow, recipe.standard, recipe.evidence, viewTimeout, settleTimeout],
    [heading, device, asked.isNamed, asked.isVisitor, asked.loginPage && site.addressOf(asked.loginPage)],
    [planned && outlineOf(planned), explorers.map((each) => outlineOf(each.planned)), judgeLink !== undefined],
    checks.map((check) => [outlineOf(check), reuseOf(check)]),
    briefing.selectors,
  ])
})
