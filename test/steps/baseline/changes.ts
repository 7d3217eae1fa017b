import { summarize, workspace } from "../../workspace.ts"
import { page, serve } from "../../sites.ts"

/** A workspace whose recipe can be run again and again, with flags, against a site that changes. */
export function project(files = {}) {
  const folder = workspace(files)
  async function run(site, steps, ...flags) {
    const recipe = { version: 1, name: "test", site: site.origin, evidence: { screenshots: false } }
    folder.write("recipe.yaml", JSON.stringify({ ...recipe, steps: [...steps, { report: [] }] }))
    const ended = await folder.curbcut(["run", "recipe.yaml", "--out", "out", ...flags])
    const results = folder.exists("out/results.json") ? summarize(JSON.parse(folder.read("out/results.json"))) : {}
    return { ...ended, ...results }
  }
  return { ...folder, run, entries: () => JSON.parse(folder.read("known.json")).defects }
}

const RULES = ["button-name", "image-alt", "color-contrast", "link-name"]

/**
 * Accepts each case's first body, and audits its second on another port. All go in one run, a page for each. The
 * bodies are functions of a name, which they use as a class, so that no case is known from another.
 */
export async function judgeChanges(cases) {
  const nameOf = (index) => `case-${index.toString(5).replace(/\d/g, (digit) => ["ba", "ke", "mi", "no", "ru"][digit])}`
  const siteOf = (side) =>
    serve(Object.fromEntries(cases.map((pair, index) => [`/${index}`, page(pair[side](nameOf(index)))])))
  const steps = [{ pages: cases.map((_, index) => `/${index}`) }, { axe: { rules: RULES } }, { baseline: "known.json" }]
  const { run } = project()
  const before = await run(await siteOf(0), steps, "--update-baseline")
  if (before.code !== 0) throw new Error(before.stdout + before.stderr)
  const after = await run(await siteOf(1), steps)

  return cases.map((_, index) => {
    const found = ({ view, results }) =>
      results.defects
        .filter(({ kind }) => kind === "violation")
        .flatMap(({ occurrences }) => occurrences)
        .filter((occurrence) => occurrence.view === view(`/${index}`).id)
    return {
      found: Math.min(found(before).length, found(after).length),
      added: found(after).filter(({ baseline }) => baseline === "new").length,
      fixed: after.results.baseline.fixed.filter(({ pages }) => pages.includes(`/${index}`)).length,
    }
  })
}
