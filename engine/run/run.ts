import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import * as Scope from "effect/Scope"
import { randomBytes } from "node:crypto"
import { isDeepStrictEqual } from "node:util"
import type { Results } from "../../schemas/results.ts"
import { summaryOf } from "../../schemas/run-summary.ts"
import { Browser, makeBrowser } from "../browser/browser.ts"
import { takeMissingEvidence } from "../cache/missing-evidence.ts"
import { CurbcutError } from "../errors.ts"
import { inContext } from "../history/context.ts"
import { loadRecipe } from "../recipe/load.ts"
import type { RecipeError } from "../recipe/problems.ts"
import type { Recipe, RecipeSource } from "../recipe/recipe.ts"
import { holdsSecrets, secretsOf } from "../secrets/of-recipe.ts"
import { redact } from "../secrets/redact.ts"
import { hasStore } from "../store/location.ts"
import { disown, finishRun, insertRun, latestUnfinishedRun, setOwner, type StoredRun } from "../store/runs.ts"
import { agreeOnBrowser } from "../store/sharing.ts"
import { rememberedStore, rememberStore } from "../store/state-folder.ts"
import { isSharedStore, transaction, withStore } from "../store/store.ts"
import { releaseTasks } from "../store/visits.ts"
import { traced, withTraces } from "../telemetry/trace.ts"
import { briefingOf } from "./briefing.ts"
import { Run } from "./current.ts"
import { withFormats } from "./formats.ts"
import { judge } from "./judges.ts"
import { lead, queueFirstRound } from "./lead.ts"
import { recallPages } from "./names.ts"
import { claimOutFolder } from "./out-folder.ts"
import { writeOutputs } from "./outputs.ts"
import { describeOwner, isGoing, ownerOf } from "./owner.ts"
import { Plan } from "./plan.ts"
import type { Finished, RunSettings } from "./request.ts"
import { resultsOf } from "./results.ts"
import { unlinkedIn } from "./revisits.ts"
import { castOf, openRun, planOf, startBrowser } from "./set-up.ts"
import { checkNoWork, keepAlive, share } from "./share.ts"
import { tellUnfinished } from "./unfinished.ts"
import { unmetPatterns } from "./unmet.ts"

/** What is stored in place of a command line that holds a secret. */
const WITHHELD: RecipeSource = { inline: {}, folder: "" }

/** From the steps' answers to the stored visits. */
const collect = Effect.fnUntraced(function* (stored: StoredRun, isNew: boolean, settings: RunSettings) {
  const { id, recipe, gateway, secrets, site, gaps } = yield* Run
  // With no visits to do, the browser starts only if a user must sign in.
  const browser = yield* settings.noWork ? makeBrowser(gateway.proxy) : startBrowser
  const [ownVersion, cast] = yield* Effect.all([settings.noWork ? Effect.succeed(null) : browser.version, castOf], {
    concurrency: "unbounded",
  })
  const source = holdsSecrets(stored.source, recipe) ? WITHHELD : stored.source
  if (isNew) yield* insertRun({ ...stored, source, name: secrets.redact(stored.name, "place") })
  yield* agreeOnBrowser(id, ownVersion)

  return yield* Effect.gen(function* () {
    const { plan, listing } = yield* planOf(cast)
    const planned = Effect.provideService(Plan, plan)
    yield* planned(share(listing, isNew, settings))
    if (!stored.remarks) yield* planned(queueFirstRound(listing))
    const mayHaveReused = !settings.noWork && (settings.cacheFolder !== undefined || !isNew)
    const visiting = Effect.andThen(lead(settings), mayHaveReused ? takeMissingEvidence : Effect.void)
    const error = yield* Effect.match(planned(visiting), {
      onSuccess: () => undefined,
      onFailure: ({ message }) => message,
    })
    if (error === undefined) gaps.push(...unmetPatterns({ ...plan, ...listing }, yield* recallPages, site))
    const version = ownVersion ?? (yield* agreeOnBrowser(id, null)) ?? "none"
    return { version, error, scope: plan, remarks: stored.remarks ?? listing.remarks }
  }).pipe(Effect.provideService(Browser, browser))
})

/** As `Effect.scoped`, but after a success the scope closes beside what follows. The outer scope waits for that. */
const closingAside = Effect.fnUntraced(function* <A, E, R>(work: Effect.Effect<A, E, R>) {
  const scope = yield* Scope.fork(yield* Effect.scope)
  const result = yield* Scope.provide(work, scope)
  yield* Effect.forkScoped(Scope.close(scope, Exit.void), { startImmediately: true, uninterruptible: true })
  return result
})

/** A run from top to bottom, whether new or resumed. */
const execute = Effect.fnUntraced(
  function* (recipe: Recipe, stored: StoredRun, isNew: boolean, settings: RunSettings) {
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
    const run = yield* withoutSecrets(
      openRun({ id, recipe, briefing, secrets, attendant: settings.attendant }, settings),
    )
    yield* keepAlive(id)

    return yield* Effect.gen(function* () {
      const { version, error, scope, remarks } = yield* closingAside(collect(stored, isNew, settings))
      const { results: collected, pages } = yield* resultsOf({ ...stored, remarks }, scope, version)
      const ended: Results = error === undefined ? collected : { ...collected, status: "failed", error }
      const isUnlinked = unlinkedIn(ended, { site: run.site, crawl: scope, pages })
      const judged = yield* judge(redact(secrets, yield* inContext(ended, stored, recipe.site)), isUnlinked, scope)
      // What the judges add may quote their options.
      const { results, json, files } = yield* writeOutputs(out, redact(secrets, judged), settings.stateFolder)
      // A run that broke off, or could not write its baseline, can still be resumed.
      if (results.status !== "failed") yield* finishRun(summaryOf(results), json)
      return { results, files } satisfies Finished
    }).pipe(
      Effect.provideService(Run, run),
      traced("run", { "curbcut.run": id }),
      withoutSecrets,
      Effect.ensuring(Effect.ignoreCause(disown(id, ownerOf(process.pid)))),
    )
  },
  Effect.scoped,
  // A collector lies outside an assistant's limits, and spans hold addresses that the assistant chose.
  (run, recipe) => (recipe.isPowerless ? run : withTraces(run)),
)

/** Journeys that workers make ask their models with the workers' keys. */
const loadHere = (source: RecipeSource, { builtIns }: RunSettings, noWork: boolean): ReturnType<typeof loadRecipe> =>
  loadRecipe({ ...source, idle: noWork ? ["journey"] : [] }, builtIns, process.env)

export const startRun = Effect.fnUntraced(function* (
  source: RecipeSource,
  settings: RunSettings & Pick<StoredRun, "out"> & Partial<Pick<StoredRun, "note" | "formats">>,
): Effect.fn.Return<Finished, RecipeError | CurbcutError> {
  const { out, note, formats = [], stateFolder: home, store = home, noWork = false } = settings
  const recipe = yield* withFormats(settings.recipe ?? (yield* loadHere(source, settings, noWork)), formats)
  if (noWork) yield* checkNoWork(recipe, settings)
  const startedAt = new Date().toISOString()
  const id = `${startedAt.replace(/[-:]|\..*/g, "").replace("T", "-")}-${randomBytes(2).toString("hex")}`
  settings.onStart?.(id)
  const { name, fingerprint } = recipe
  const stored = {
    id,
    name,
    startedAt,
    source,
    fingerprint,
    out,
    note,
    formats,
    home,
    noWork,
    owner: ownerOf(process.pid),
  }
  return yield* Effect.andThen(rememberStore(home, store), execute(recipe, stored, true, settings)).pipe(
    withStore(store, settings),
    Effect.tapError((error) => tellUnfinished(recipe, stored, settings, error)),
  )
})

const NOTHING_TO_RESUME = 'This folder has no unfinished run. Start one with "curbcut run".'

const claim = Effect.fnUntraced(function* (home: string, id: string | undefined) {
  const stored = yield* latestUnfinishedRun(home, id)
  if (!stored && id !== undefined)
    return yield* new CurbcutError({ message: `No unfinished run has the id ${id}. "curbcut runs" lists them.` })
  if (!stored) return yield* new CurbcutError({ message: NOTHING_TO_RESUME })
  if (stored.owner !== undefined && isGoing(stored)) {
    return yield* new CurbcutError({
      message: `The run ${stored.id} is still going, in ${describeOwner(stored.owner)}. Let it finish, or stop it first.`,
    })
  }
  yield* setOwner(stored.id, ownerOf(process.pid))
  // On a shared store, a task that has been taken may be in the hands of a worker that lives.
  if (!(yield* isSharedStore)) yield* releaseTasks(stored.id)
  return stored
}, transaction)

export const resumeRun = Effect.fnUntraced(function* (
  settings: RunSettings,
  id?: string,
): Effect.fn.Return<Finished, RecipeError | CurbcutError> {
  const { stateFolder: home, store = rememberedStore(home) } = settings
  if (!hasStore(store)) return yield* new CurbcutError({ message: NOTHING_TO_RESUME })
  return yield* Effect.gen(function* () {
    const stored = yield* claim(home, id)
    if (isDeepStrictEqual(stored.source, WITHHELD)) {
      return yield* new CurbcutError({
        message: `The run ${stored.id} was given typed text, stored values or a password on the command line, and those are never kept. Start it again. A recipe with \${NAME} variables can be resumed.`,
      })
    }
    const noWork = settings.noWork ?? stored.noWork
    const recipe = yield* loadHere(stored.source, settings, noWork ?? false)
    if (recipe.fingerprint !== stored.fingerprint) {
      const subject = "file" in stored.source ? `The recipe ${stored.source.file}, or a plugin of it,` : "Curbcut"
      return yield* new CurbcutError({
        message: `${subject} has changed since the run ${stored.id} began, so its results would not be of one audit. Undo the change, or start again with "curbcut run".`,
      })
    }
    return yield* execute(yield* withFormats(recipe, stored.formats), stored, false, {
      ...settings,
      noWork,
    }).pipe(Effect.tapError((error) => tellUnfinished(recipe, stored, settings, error)))
  }).pipe(withStore(store, settings))
})
