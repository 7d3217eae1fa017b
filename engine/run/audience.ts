import * as Effect from "effect/Effect"
import { pageMatcher } from "../../schemas/page-pattern.ts"
import type { Remark, View } from "../../schemas/results.ts"
import type { Audience, Conditions, SourcePage } from "../../schemas/step.ts"
import { CurbcutError } from "../errors.ts"
import { stepsOf, type Recipe } from "../recipe/recipe.ts"
import { suggest } from "../recipe/suggest.ts"
import type { Variants } from "./plan.ts"

// Which pages, devices and users a state or a journey is for, and what becomes of those that it names in vain.

type States = Variants["states"]

/** A preset's name is read in any letter case. */
const isSameDevice = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase()

export const isFor = ({ devices, users }: Audience, { device, user }: Conditions): boolean =>
  (devices?.some((name) => isSameDevice(name, device)) ?? true) && (users?.includes(user ?? "") ?? true)

/** One misspelt name among several would otherwise leave its views out unseen. */
export const checkAudiences = Effect.fnUntraced(function* (
  recipe: Recipe,
  { states, devices }: Variants,
  users: ReadonlyArray<string>,
): Effect.fn.Return<void, CurbcutError> {
  const audiences = [
    ...states.map(({ state }) => ({ subject: `The state "${state.name}"`, audience: state })),
    ...stepsOf(recipe, "journey").map(({ step, options }) => ({
      subject: `The step "${step.name}"`,
      audience: step.itinerary?.(options) ?? {},
    })),
  ]
  const known = { device: [...devices.keys()], user: users.filter((name) => name !== "") }
  for (const { subject, audience } of audiences) {
    const device = audience.devices?.find((name) => !known.device.some((each) => isSameDevice(each, name)))
    const user = audience.users?.find((name) => !known.user.includes(name))
    const [noun, name, step] =
      device === undefined ? (["user", user, "auth"] as const) : (["device", device, "device"] as const)
    if (name === undefined) continue
    const fault = `${subject} names the ${noun} "${name}", which no "${step}" step defines.`
    return yield* new CurbcutError({ message: fault + suggest(name, known[noun]) })
  }
})

/** The plain addresses among the states' pages that no source names for a user. They are asked for by name too. */
export function pagesOfStates(states: States, named: ReadonlyArray<URL>, user: string, site: URL): Array<SourcePage> {
  return states
    .filter(({ state }) => state.users?.includes(user) ?? true)
    .flatMap(({ state }) => state.pages ?? [])
    .filter((pattern) => !/[*{]/.test(pattern) && URL.canParse(pattern, site))
    .filter((address) => !named.some(pageMatcher([address], site)))
    .map((url) => ({ url }))
}

/** A gap for each state, and each pattern of one, that no view has. */
export function unmetStates(states: States, views: ReadonlyArray<View>, site: URL): Array<Remark> {
  return states.flatMap(({ planned, state: { name, pages = [] } }) => {
    const own = views.filter((view) => view.state === name)
    const addresses = own.flatMap(({ url, finalUrl = url }) => [new URL(url), new URL(finalUrl)])
    const lacks = pages
      .filter((pattern) => !addresses.some(pageMatcher([pattern], site)))
      .map((pattern) => `is for ${pattern}, which matches no page that was audited. Add a source that finds one`)
    if (own.length + lacks.length === 0) lacks.push("is on none of the views that were audited")
    return lacks.map((lack) => ({ step: planned.step.name, message: `The state "${name}" ${lack}.` }))
  })
}
