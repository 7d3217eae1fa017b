import * as Effect from "effect/Effect"
import fs from "node:fs"
import path from "node:path"
import type { Results } from "../../schemas/results.ts"
import { portablePath } from "../paths.ts"
import type { SiteSource } from "../recipe/recipe.ts"
import { loadSummaries } from "../store/history.ts"
import type { StoredRun } from "../store/runs.ts"
import type { Query } from "../store/store.ts"

/** With the run itself, the trend has 20 bars. */
const EARLIER_RUNS = 19

/** In a worktree or a submodule, `.git` is a file. */
function repositoryOf(folder: string): string | undefined {
  if (fs.existsSync(path.join(folder, ".git"))) return folder
  return path.dirname(folder) === folder ? undefined : repositoryOf(path.dirname(folder))
}

export const rootFolder = (): string => repositoryOf(process.cwd()) ?? process.cwd()

/** For reporters: a file by a path like those of `placesOf`. */
export function readSource(file: string): Uint8Array | undefined {
  try {
    return fs.readFileSync(path.join(rootFolder(), file))
  } catch {
    return undefined
  }
}

/** Results are shared, and read by code hosts, so their paths say nothing of the machine. */
function placesOf({ source }: StoredRun, site: SiteSource): Partial<Results["run"]> {
  const root = rootFolder()
  const relative = (file: string): string => portablePath(root, file) || "."
  const recipe = "file" in source ? relative(source.file) : undefined
  if ("url" in site) return { recipe }
  const served = path.join(site.root, decodeURIComponent(site.start))
  const isOutside = relative(served).startsWith("../")
  return { recipe, folder: relative(site.root), site: isOutside ? path.basename(served) : relative(served) }
}

export const withPlaces = (results: Results, stored: StoredRun, site: SiteSource): Results => ({
  ...results,
  run: { ...results.run, note: stored.note, ...placesOf(stored, site) },
})

/** Adds what the visits cannot tell: where the run came from, its note, and the runs before it. */
export const inContext = (results: Results, stored: StoredRun, site: SiteSource): Query<Results> =>
  Effect.map(loadSummaries(stored.name, stored.startedAt, EARLIER_RUNS), (history) => ({
    ...withPlaces(results, stored, site),
    history,
  }))
