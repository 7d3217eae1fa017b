import * as Effect from "effect/Effect"
import { refuse, type CurbcutError } from "../errors.ts"
import { checkRoot } from "../site/root.ts"
import { withFiles } from "./files.ts"
import { crawls, type ScanChoices, type ScanTarget } from "./scan-recipe.ts"
import { locateSite, pagesIn } from "./site.ts"
import { shellWord } from "./terminal.ts"

export const RECIPE_FILE = /\.ya?ml$/i

/** The site and pages that what was typed stands for. */
export const findTarget: (typed: string, choices: ScanChoices) => Effect.Effect<ScanTarget, CurbcutError> =
  Effect.fnUntraced(function* (typed, choices) {
    const { kind, location: site } = locateSite(typed)
    if (kind === "missing") {
      return yield* refuse(
        `There is no file or folder ${site}. Give an HTML file, a folder, or an address such as https://example.com.`,
      )
    }
    if (kind === "file" && RECIPE_FILE.test(site)) {
      return yield* refuse(`${typed} looks like a recipe. To run it: curbcut run ${shellWord(typed)}`)
    }
    if (kind !== "folder" || crawls(choices)) return { site }
    // Before the walk, which in a home folder would take minutes.
    yield* checkRoot(site, false)
    const pages = yield* withFiles(`list the pages in ${site}`, () => pagesIn(site))
    if (pages.length > 0) return { site, pages }
    return yield* refuse(
      `There is no HTML file in ${site}. Build the site first, or give the folder that it is built into.`,
    )
  })
