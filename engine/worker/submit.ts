import * as Effect from "effect/Effect"
import { CurbcutError } from "../errors.ts"
import { portablePath } from "../paths.ts"
import type { NetworkSettings, PlannedStep, Recipe } from "../recipe/recipe.ts"
import { lineOf, valueOf, type Value } from "../recipe/value.ts"
import { variablesFrom, withoutVariables } from "../recipe/variables.ts"
import { Run } from "../run/current.ts"
import type { Plan } from "../run/plan.ts"
import type { Listing } from "../run/sources.ts"
import { passwordIn } from "../secrets/of-recipe.ts"
import { textsIn, type Secrets } from "../secrets/secrets.ts"
import { saveOrder } from "../store/sharing.ts"
import type { Store } from "../store/store.ts"
import { traceParent } from "../telemetry/trace.ts"
import { VERSION } from "../version.ts"
import { literalSecretsIn } from "./literals.ts"
import { travels, type Order } from "./order.ts"
import { outlineOf } from "./outline.ts"
import { leavesOf, pack } from "./packing.ts"

// The submitter's side: a run as an order for workers, or why it cannot be one.

const USE_A_VARIABLE = 'Write ${NAME} in its place, and start each worker with "--env NAME".'

const writtenOf = ({ written, options }: PlannedStep): Value => written ?? valueOf(options)

/** The variable that a client certificate's passphrase comes from. */
const passphraseVariable = ({ variables, network }: Recipe): string | undefined =>
  variables.find(({ name }) => process.env[name] === network.clientCertificate?.passphrase)?.name

/** What can be told before the run starts. */
export function obstacleIn(recipe: Recipe): string | undefined {
  if ("root" in recipe.site) {
    return "The site is a folder or a file, which workers cannot see. Serve it where they can, and give its address."
  }
  if (recipe.serve) {
    return 'The recipe has "serve", and workers run no command. Start the application where they can reach it, and pass --site.'
  }
  if (passwordIn(recipe.site.url) !== "") {
    return `The site's address holds a password, which must not reach the store. Give it to an "auth" step as "basic". ${USE_A_VARIABLE}`
  }
  if (recipe.network.clientCertificate?.passphrase && passphraseVariable(recipe) === undefined) {
    return `The client certificate's passphrase must not reach the store. ${USE_A_VARIABLE}`
  }
  return undefined
}

function obstacleInStep(planned: PlannedStep, { actions }: Recipe, secrets: Secrets): string | undefined {
  const where = ({ place }: Value): string => `${place ? `${lineOf(place)}: ` : ""}The step "${planned.step.name}"`
  const [secret] = literalSecretsIn(planned, writtenOf(planned), { actions, secrets })
  if (secret) {
    return `${where(secret)} writes out what may be a secret, which must not reach the store. ${USE_A_VARIABLE} If it is none, set NAME here and list it under "public": workers then need no flag.`
  }
  const { expand } = variablesFrom(process.env, () => {})
  const moved = leavesOf(writtenOf(planned)).find(
    ({ leaf: { template, content } }) =>
      template !== undefined && typeof content === "string" && expand({ content: template }, "").content !== content,
  )
  return moved && `${where(moved.leaf)} has an address with a variable, which --site has moved. Write it as a path.`
}

/** A worker finds these files from its own folder, as the submitter did from the recipe's. */
function networkOf(recipe: Recipe): Order["settings"]["network"] {
  const { ca, clientCertificate, selfSigned } = recipe.network
  const folder = recipe.steps.at(-1)?.folder ?? ""
  const relative = (file: string): string => withoutVariables(portablePath(folder, file))
  const packed = (certificate: NonNullable<NetworkSettings["clientCertificate"]>): Record<string, string> =>
    Object.fromEntries(
      Object.entries(certificate)
        .filter(([, value]) => value)
        .map(([key, value]) => [key, key === "passphrase" ? `\${${passphraseVariable(recipe)}}` : relative(value)]),
    )
  return { ca: ca && relative(ca), clientCertificate: clientCertificate && packed(clientCertificate), selfSigned }
}

const durationsOf = (settings: object): Record<string, unknown> =>
  Object.fromEntries(
    Object.entries(settings).map(([key, value]) => [key, /timeout$/i.test(key) ? `${value}ms` : value]),
  )

const settingsOf = (recipe: Recipe, secrets: Secrets): Order["settings"] => ({
  name: withoutVariables(secrets.redact(recipe.name, "place")),
  site: "url" in recipe.site ? secrets.seal(recipe.site.url) : "",
  standard: recipe.standard,
  allow: recipe.allow,
  limits: durationsOf(recipe.limits),
  models: durationsOf(recipe.models),
  evidence: recipe.evidence,
  network: networkOf(recipe),
})

/** Opens the run to workers. Call it once the users have signed in, which shows what is secret. */
export const submit = Effect.fnUntraced(function* (
  listing: Listing,
): Effect.fn.Return<void, CurbcutError, Run | Plan | Store> {
  const { id, recipe, briefing, secrets } = yield* Run
  const travelling = recipe.steps.filter(travels)
  const obstacles = [obstacleIn(recipe), ...travelling.map((planned) => obstacleInStep(planned, recipe, secrets))]
  const obstacle = obstacles.find((each) => each !== undefined)
  if (obstacle !== undefined) return yield* new CurbcutError({ message: obstacle })

  const used = new Set(recipe.variables.map(({ name }) => name))
  const settings = settingsOf(recipe, secrets)
  const steps = travelling.map((planned) => {
    const { name, version } = planned.step
    return { name, version, ...pack(writtenOf(planned), used) }
  })
  const texts = textsIn([settings, steps.map(({ options }) => options)])
  const needed = [...used].filter((name) => texts.some((text) => text.includes(`\${${name}}`)))
  const open = needed.filter((name) => recipe.public.includes(name))
  yield* saveOrder(id, {
    curbcut: VERSION,
    settings,
    steps,
    plugins: recipe.plugins,
    variables: needed.filter((name) => !open.includes(name)),
    publicValues: Object.fromEntries(open.map((name) => [name, process.env[name] ?? ""])),
    selectors: briefing.selectors.map((selector) => secrets.redact(selector, "place")),
    followers: listing.followers,
    rateLimit: listing.rateLimit,
    plan: yield* outlineOf(listing, listing.followers),
    trace: yield* traceParent,
  } satisfies Order)
})
