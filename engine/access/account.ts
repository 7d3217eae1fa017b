import * as Effect from "effect/Effect"
import { mergeLogins, type SavedLogin } from "../../schemas/login.ts"
import type { Access } from "../../schemas/step.ts"
import { readProfile } from "../browser/profile.ts"
import type { TabRules } from "../browser/tab.ts"
import * as Answers from "../calls/answers.ts"
import { callStep } from "../calls/call.ts"
import { CurbcutError } from "../errors.ts"
import { explainFault } from "../network/explain.ts"
import { stepsOf, type PlannedStep } from "../recipe/recipe.ts"
import { Run } from "../run/current.ts"
import type { Site } from "../site/site.ts"

/** What one access step gives. */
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
  readonly home?: URL
  /** The grant that can tell whether a page shows the user as signed in. */
  readonly marker?: Grant
  readonly canSignIn: boolean
  /** A user who was named, and given nothing to sign in with. */
  readonly isVisitor: boolean
}

const givesLogin = (grant: Grant): boolean =>
  Object.keys(grant.headers ?? {}).length > 0 ||
  (["saved", "prepare", "signIn"] as const).some((way) => grant[way] !== undefined)

/** Their names are in lower case, so that the last of each holds however it is spelt. */
function headersOf({ credentials }: Site, grants: ReadonlyArray<Grant>): TabRules["headers"] {
  const given = grants.flatMap(({ headers = {} }) => Object.entries(headers))
  if (credentials) {
    const token = Buffer.from(`${credentials.username}:${credentials.password}`).toString("base64")
    given.unshift(["authorization", `Basic ${token}`])
  }
  return Object.fromEntries(given.map(([name, value]) => [name.toLowerCase(), value]))
}

const grantsOf = Effect.gen(function* () {
  const { recipe, site } = yield* Run
  const powers = { readProfile: (folder: string) => readProfile(folder, site.start) }
  return yield* Effect.forEach(stepsOf(recipe, "access"), (planned) =>
    callStep(planned, (context) => planned.step.run(planned.options, { ...context, ...powers }), {
      answer: Answers.Access,
    }).pipe(
      Effect.map((access): Grant => ({ ...access, planned })),
      // Without its users, the run would audit other views than those that it was asked for.
      Effect.mapError(({ message }) => new CurbcutError({ message })),
    ),
  )
})

/** Runs the access steps. What a step gives without a name, such as a staging site's password, holds for every user. */
export const accountsOf: Effect.Effect<Array<Account>, CurbcutError, Run> = Effect.gen(function* () {
  const { recipe, site, gateway, secrets, cache } = yield* Run
  const all = yield* grantsOf
  const endless = new Set<string>()

  function accountOf(name: string): Account {
    const grants = all.filter(({ user }) => !user || user === name)
    const isVisitor = name !== "" && !grants.some((grant) => grant.user === name && givesLogin(grant))
    const addressOf = (key: "loginPage" | "home"): URL | undefined => {
      const address = grants.findLast((grant) => grant[key] !== undefined)?.[key]
      return address === undefined ? undefined : site.adopt(new URL(address, site.start))
    }
    const headers = headersOf(site, grants)
    secrets.addHeaders(headers)
    const isAnonymous = !grants.some(givesLogin) && !site.credentials && !recipe.network.clientCertificate
    return {
      name,
      grants,
      saved: mergeLogins(grants.flatMap(({ saved }) => saved ?? [])),
      rules: {
        origin: site.start.origin,
        mayVisit: site.mayVisit,
        isOwn: site.isOwn,
        headers,
        explain: (url, error) => explainFault(gateway, url, error),
        blockOf: gateway.blockOf,
        endless,
        keepsBodies: cache !== undefined && isAnonymous,
        secrets,
      },
      loginPage: addressOf("loginPage"),
      home: addressOf("home"),
      // A mark that is given for all users is not expected of one who is signed out.
      marker: grants.findLast((grant) => grant.isSignedIn !== undefined && (!isVisitor || givesLogin(grant))),
      canSignIn: grants.some((grant) => grant.signIn !== undefined),
      isVisitor,
    }
  }

  const names = new Set(all.flatMap(({ user }) => user || []))
  return names.size > 0 ? [...names].map(accountOf) : [accountOf("")]
})
