import * as Effect from "effect/Effect"
import type { SavedLogin } from "../../schemas/login.ts"
import type { Access } from "../../schemas/step.ts"
import { readProfile } from "../browser/profile.ts"
import type { TabRules } from "../browser/tab.ts"
import * as Answers from "../calls/answers.ts"
import { callStep } from "../calls/call.ts"
import { CurbcutError } from "../errors.ts"
import { explainFault } from "../network/explain.ts"
import { stepsOf, type PlannedStep } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"

export interface Grant extends Access {
  readonly planned: PlannedStep
}

/** All that the recipe says of one user. */
export interface Account {
  /** Empty where the recipe names no users. */
  readonly name: string
  readonly grants: ReadonlyArray<Grant>
  readonly saved: SavedLogin
  readonly rules: TabRules
  readonly loginPage?: URL
  /** A user who was named, and given nothing to sign in with. */
  readonly isVisitor: boolean
}

const givesLogin = ({ headers = {}, saved, ...grant }: Grant): boolean =>
  Object.keys(headers).length > 0 || saved !== undefined || grant.signIn !== undefined

/** Runs the access steps. What a step gives without a name, such as a staging site's password, holds for every user. */
export const accountsOf: Effect.Effect<Array<Account>, CurbcutError, Run> = Effect.gen(function* () {
  const { recipe, site, gateway } = yield* Run
  const all = yield* Effect.forEach(stepsOf(recipe, "access"), (planned) =>
    callStep(
      planned,
      (context) =>
        planned.step.run(planned.options, {
          ...context,
          readProfile: (folder) => readProfile(folder, site.start, gateway.proxy),
        }),
      { answer: Answers.Access },
    ).pipe(
      Effect.map((access): Grant => ({ ...access, planned })),
      // Without its users, the run would audit other views than those that it was asked for.
      Effect.mapError(({ message }) => new CurbcutError({ message })),
    ),
  )
  const { username, password } = site.credentials ?? {}
  const basic = site.credentials && {
    Authorization: `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}`,
  }
  const endless = new Set<string>()
  const names = new Set(all.flatMap(({ user }) => user || []))

  return [...(names.size > 0 ? names : [""])].map((name) => {
    const grants = all.filter(({ user }) => !user || user === name)
    const saved = grants.flatMap((grant) => grant.saved ?? [])
    const loginPage = grants.findLast((grant) => grant.loginPage !== undefined)?.loginPage
    const rules: TabRules = {
      origin: site.start.origin,
      mayVisit: site.mayVisit,
      isOwn: site.isOwn,
      headers: Object.assign({}, basic, ...grants.map(({ headers }) => headers)) as TabRules["headers"],
      explain: (url, error) => explainFault(gateway, url, error),
      endless,
    }
    return {
      name,
      grants,
      rules,
      saved: { cookies: saved.flatMap(({ cookies }) => cookies), origins: saved.flatMap(({ origins }) => origins) },
      loginPage: loginPage === undefined ? undefined : new URL(loginPage, site.start),
      isVisitor: name !== "" && !grants.some((grant) => grant.user === name && givesLogin(grant)),
    }
  })
})
