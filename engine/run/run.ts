import * as Effect from "effect/Effect"
import { randomBytes } from "node:crypto"
import fs from "node:fs"
import { isDeepStrictEqual } from "node:util"
import type { Results } from "../../schemas/results.ts"
import { summaryOf } from "../../schemas/run-summary.ts"
import { accountsOf } from "../access/account.ts"
import { makeUser } from "../access/user.ts"
import { Browser, makeBrowser } from "../browser/browser.ts"
import { CurbcutError } from "../errors.ts"
import { inContext } from "../history/context.ts"
import { openGateway } from "../network/gateway.ts"
import { makePace } from "../network/pace.ts"
import { loadRecipe } from "../recipe/load.ts"
import type { RecipeError } from "../recipe/problems.ts"
import type { Recipe, RecipeSource } from "../recipe/recipe.ts"
import { holdsSecrets, secretsOf, writtenOut } from "../secrets/of-recipe.ts"
import { redact } from "../secrets/redact.ts"
import { sealedSite } from "../secrets/sealed-site.ts"
import { serveApplication } from "../serve/application.ts"
import { openSite } from "../site/site.ts"
import { loadEvidence } from "../store/evidence.ts"
import { finishRun, insertRun, latestUnfinishedRun, saveRemarks, setOwner, type StoredRun } from "../store/runs.ts"
import { storeFile, transaction, withStore } from "../store/store.ts"
import { releaseTasks } from "../store/visits.ts"
import { checkAudiences } from "./audience.ts"
import { briefingOf } from "./briefing.ts"
import { Run } from "./current.ts"
import { withFormats } from "./formats.ts"
import { judge } from "./judges.ts"
import { setUpChecks } from "./needs.ts"
import { claimOutFolder } from "./out-folder.ts"
import { writeOutputs } from "./outputs.ts"
import { isAlive, ownerOf } from "./owner.ts"
import { Plan } from "./plan.ts"
import type { Finished, RunSettings } from "./request.ts"
import { resultsOf } from "./results.ts"
import { unlinkedIn } from "./revisits.ts"
import { queueNextRound } from "./rounds.ts"
import { listingOf } from "./sources.ts"
import { variantsOf } from "./variants.ts"
import { work } from "./work.ts"

/** What is stored in place of a command line that holds a secret. */
const WITHHELD: RecipeSource = { inline: {}, folder: "" }

/** From the steps' answers to the stored visits. The browser lives no longer than this. */
const collect = Effect.fnUntraced(function* (stored: StoredRun, isNew: boolean, settings: RunSettings) {
  const { id, recipe, briefing, gateway, secrets } = yield* Run
  const browser = yield* makeBrowser(gateway.proxy, yield* setUpChecks)
  const [version, accounts, variants] = yield* Effect.all([browser.version, accountsOf, variantsOf], {
    concurrency: "unbounded",
  })
  const userNames = accounts.map(({ name }) => name)
  yield* checkAudiences(recipe, variants, userNames)
  const stateNames = variants.states.map(({ state }) => state.name)
  secrets.spare(writtenOut(recipe, [...userNames, ...stateNames, ...variants.devices.keys(), ...briefing.selectors]))
  const source = holdsSecrets(stored.source, recipe) ? WITHHELD : stored.source
  if (isNew) yield* insertRun({ ...stored, source, name: secrets.redact(stored.name, "place") })

  return yield* Effect.gen(function* () {
    const users = yield* Effect.forEach(accounts, makeUser)
    const { pages, remarks, ...crawl } = yield* listingOf(users, variants.states)
    const plan = Effect.provideService(Plan, {
      ...variants,
      ...crawl,
      users: new Map(users.map((user) => [user.account.name, user])),
    })
    if (!stored.remarks)
      yield* transaction(Effect.andThen(saveRemarks(id, redact(secrets, remarks)), plan(queueNextRound(pages))))
    const error = yield* Effect.match(plan(work(settings)), {
      onSuccess: () => undefined,
      onFailure: ({ message }) => message,
    })
    return { version, error, scope: { ...variants, ...crawl }, remarks: stored.remarks ?? remarks }
  }).pipe(Effect.provideService(Browser, browser))
}, Effect.scoped)

/** A run from top to bottom, whether new or resumed. */
const execute = Effect.fnUntraced(function* (recipe: Recipe, stored: StoredRun, isNew: boolean, settings: RunSettings) {
  const { id, out } = stored
  yield* claimOutFolder(
    out,
    [...recipe.reporters.values()].map(({ file }) => file),
  )
  const secrets = secretsOf(recipe, process.env)
  const withoutSecrets = Effect.mapError(
    ({ message }: { readonly message: string }) => new CurbcutError({ message: secrets.redact(message) }),
  )
  const briefing = yield* withoutSecrets(briefingOf(recipe, stored.source))
  const gateway = yield* withoutSecrets(openGateway({ ...recipe.network, env: process.env }))
  const pace = makePace(settings.onNotice ?? (() => {}))
  yield* withoutSecrets(serveApplication(recipe, gateway, settings.onNotice))
  const site = sealedSite(yield* openSite(recipe.site, { allow: recipe.allow, gateway, pace }), secrets)
  const exhibited = new Set((yield* loadEvidence(id)).keys())

  return yield* Effect.gen(function* () {
    const { version, error, scope, remarks } = yield* collect(stored, isNew, settings)
    const { results: collected, pages } = yield* resultsOf({ ...stored, remarks }, scope, version)
    const ended: Results = error === undefined ? collected : { ...collected, status: "failed", error }
    const isUnlinked = unlinkedIn(ended, { site, crawl: scope, pages })
    const judged = yield* judge(redact(secrets, yield* inContext(ended, stored, recipe.site)), isUnlinked)
    // What the judges add may quote their options.
    const { results, json, files } = yield* writeOutputs(out, redact(secrets, judged), settings.stateFolder)
    // A run that broke off, or could not write its baseline, can still be resumed.
    if (results.status !== "failed") yield* finishRun(summaryOf(results), json)
    return { results, files } satisfies Finished
  }).pipe(
    Effect.provideService(Run, {
      id,
      recipe,
      briefing,
      site,
      secrets,
      gateway,
      pace,
      attendant: settings.attendant,
      gaps: [],
      notices: [],
      exhibited,
    }),
    withoutSecrets,
    Effect.ensuring(Effect.ignoreCause(setOwner(id, null))),
  )
}, Effect.scoped)

export const startRun = Effect.fnUntraced(function* (
  source: RecipeSource,
  settings: RunSettings & Pick<StoredRun, "out"> & Partial<Pick<StoredRun, "note" | "formats">>,
): Effect.fn.Return<Finished, RecipeError | CurbcutError> {
  const { out, note, formats = [] } = settings
  const recipe = yield* withFormats(yield* loadRecipe(source, settings.builtIns, process.env), formats)
  const startedAt = new Date().toISOString()
  const id = `${startedAt.replace(/[-:]|\..*/g, "").replace("T", "-")}-${randomBytes(2).toString("hex")}`
  const { name, fingerprint } = recipe
  const stored = { id, name, startedAt, source, fingerprint, out, note, formats, owner: ownerOf(process.pid) }
  return yield* withStore(settings.stateFolder)(execute(recipe, stored, true, settings))
})

const NOTHING_TO_RESUME = 'This folder has no unfinished run. Start one with "curbcut run".'

const claim = Effect.fnUntraced(function* (id: string | undefined) {
  const stored = yield* latestUnfinishedRun(id)
  if (!stored && id !== undefined)
    return yield* new CurbcutError({ message: `No unfinished run has the id ${id}. "curbcut runs" lists them.` })
  if (!stored) return yield* new CurbcutError({ message: NOTHING_TO_RESUME })
  if (stored.owner !== undefined && isAlive(stored.owner)) {
    return yield* new CurbcutError({
      message: `The run ${stored.id} is still going, in process ${parseInt(stored.owner)}. Let it finish, or stop it first.`,
    })
  }
  yield* setOwner(stored.id, ownerOf(process.pid))
  yield* releaseTasks(stored.id)
  return stored
}, transaction)

export const resumeRun = Effect.fnUntraced(function* (
  settings: RunSettings,
  id?: string,
): Effect.fn.Return<Finished, RecipeError | CurbcutError> {
  if (!fs.existsSync(storeFile(settings.stateFolder))) return yield* new CurbcutError({ message: NOTHING_TO_RESUME })
  return yield* Effect.gen(function* () {
    const stored = yield* claim(id)
    if (isDeepStrictEqual(stored.source, WITHHELD)) {
      return yield* new CurbcutError({
        message: `The run ${stored.id} was given typed text, stored values or a password on the command line, and those are never kept. Start it again. A recipe with \${NAME} variables can be resumed.`,
      })
    }
    const recipe = yield* loadRecipe(stored.source, settings.builtIns, process.env)
    if (recipe.fingerprint !== stored.fingerprint) {
      const subject = "file" in stored.source ? `The recipe ${stored.source.file}, or a plugin of it,` : "Curbcut"
      return yield* new CurbcutError({
        message: `${subject} has changed since the run ${stored.id} began, so its results would not be of one audit. Undo the change, or start again with "curbcut run".`,
      })
    }
    return yield* execute(yield* withFormats(recipe, stored.formats), stored, false, settings)
  }).pipe(withStore(settings.stateFolder))
})
