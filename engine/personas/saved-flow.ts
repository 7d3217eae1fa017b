import path from "node:path"
import { isDeepStrictEqual } from "node:util"
import { stringify } from "yaml"
import { DESKTOP } from "../../schemas/desktop.ts"
import { RECIPE_VERSION } from "../../schemas/recipe.ts"
import type { Journey, Results } from "../../schemas/results.ts"
import { rootFolder } from "../history/context.ts"
import { portablePath } from "../paths.ts"

/** Of a persona's achieved attempts, the one with the fewest actions. */
export function bestJourney({ journeys }: Results, name: string): Journey | undefined {
  const lengthOf = ({ replay }: Journey): number => [replay?.["do"]].flat().length
  return journeys.filter((each) => each.name === name && each.replay).sort((a, b) => lengthOf(a) - lengthOf(b))[0]
}

function siteFrom(folder: string, { site, folder: served }: Results["run"]): string {
  if (served === undefined) return site
  // The results name a site outside the repository by its last part alone.
  const isInside = !served.startsWith("../")
  const own = path.join(rootFolder(), isInside ? site : served)
  return `./${portablePath(folder, own)}`.replace(/^\.\/(?=\.\.)/, "")
}

/** A whole recipe, to be kept in `folder`. */
export function recipeOfJourney(journey: Journey, { run, devices }: Results, folder: string): string {
  const device = devices.find(({ name }) => name === journey.device)
  const flow = {
    ...journey.replay,
    device: isDeepStrictEqual(device, DESKTOP) ? DESKTOP.name : device,
    users: journey.user === undefined ? undefined : [journey.user],
  }
  const signsIn = run.steps.some(({ kind }) => kind === "access")
  return [
    "# The path that a persona took. It needs no model.",
    ...(signsIn ? ['# Its run had an "auth" step. Copy that here.'] : []),
    stringify({ version: RECIPE_VERSION, site: siteFrom(folder, run), steps: ["axe", { flow }] }),
  ].join("\n")
}
