import path from "node:path"
import * as Effect from "effect/Effect"
import * as z from "zod"
import { STANDARDS } from "../../../schemas/vocabulary.ts"
import { temporaryFolder } from "../../cli/by-hand/open.ts"
import { scanRecipe } from "../../cli/scan-recipe.ts"
import { findTarget, RECIPE_FILE } from "../../cli/scan-target.ts"
import { locateSite } from "../../cli/site.ts"
import { Wiring } from "../../cli/wiring.ts"
import { CurbcutError } from "../../errors.ts"
import { audit, checkTarget, illustrated } from "../audit.ts"
import { actions, defineTool, screenshots, session, target, text, type Tool } from "../tool.ts"

const FURTHER_CHECKS = ["keyboard", "visual", "content"] as const

export const scan: Tool = defineTool({
  name: "scan",
  title: "Scan for accessibility defects",
  description:
    "Audits an address, an HTML file or every page of a folder in a real browser, with axe and a virtual screen reader. Gives the verdict, what was not checked, the top defects with element, announcement and fix, and the run's id. After mending the source, call it again with the same arguments, then call compare.",
  isReadOnly: false,
  input: {
    target,
    device: z
      .union([text("A device."), z.array(text("A device.")).min(1).max(5)])
      .optional()
      .describe("desktop (the default), iphone, android or a Playwright preset, or a list of them."),
    actions,
    checks: z.array(z.enum(FURTHER_CHECKS)).optional().describe("Further checks, which take longer."),
    explore: z.boolean().optional().describe("Also find and open menus, dialogs and tabs."),
    maxPages: z.int().min(1).max(500).optional().describe("Follow links from the target, up to this many pages."),
    standard: z.enum(STANDARDS).optional().describe("The default is wcag22aa."),
    session,
    screenshots,
  },
  run: Effect.fnUntraced(function* (input, call) {
    const { limits } = call
    const wiring = yield* Wiring
    const checks = ["axe", "screen-reader", ...FURTHER_CHECKS.filter((name) => input.checks?.includes(name))]
    const choices = { ...input, device: [input.device ?? []].flat(), checks }
    yield* checkTarget(input.target, limits)
    const { kind, location } = locateSite(input.target)
    // The command's own advice would send an assistant to a shell, and round the limits.
    if (kind !== "address" && RECIPE_FILE.test(location))
      return yield* new CurbcutError({ message: "The target is a recipe. The tool run_recipe runs it." })
    const built = scanRecipe(yield* findTarget(input.target, choices), choices)
    // Nobody opens a scan's report. `curbcut report` makes one from the store.
    const source = {
      inline: { ...built, steps: [...(built["steps"] as Array<unknown>), { report: [] }] },
      folder: limits.folder,
    }
    const recipe = yield* limits.admitInline(source, yield* wiring.builtIns)
    const { results, events } = yield* audit(source, recipe, path.join(yield* temporaryFolder, "out"), call)
    const { body, pictures } = (yield* wiring.answers).ofRun(results, results, {})
    return yield* illustrated({ body: { ...body, events }, pictures }, results, limits, input.screenshots)
  }, Effect.scoped),
})
