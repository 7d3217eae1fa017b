// A stranger's code. The install test compiles it under strict settings, and runs it.
import { CurbcutError, definePlugin, defineStep, RecipeError, run, type Defect, type Results } from "curbcut"

const apart = defineStep({
  name: "apart",
  kind: "judge",
  version: 1,
  description: "Has a file of its own.",
  options: { type: "object", properties: { most: { type: "integer", default: 3 } }, additionalProperties: false },
  run: ({ most }, { results }) => ({ verdict: { passed: results.defects.length <= most, reason: most.toFixed() } }),
})

export default definePlugin({
  apiVersion: 1,
  steps: [
    {
      name: "brand",
      kind: "check",
      version: 1,
      description: "The logo links home.",
      options: {
        type: "object",
        properties: { logo: { type: "string", default: ".logo" }, tone: { enum: ["light", "dark"] } },
        additionalProperties: false,
      },
      async run(options, { page, frame }) {
        options.logo satisfies string
        options.tone satisfies "light" | "dark" | undefined
        // @ts-expect-error With no default, it may be absent.
        options.tone satisfies string
        // @ts-expect-error The schema has no such option.
        console.log(options.colour)
        const title: string = await frame.evaluate(({ document }) => document.title)
        const count: number = await page.locator(options.logo).count()
        return { findings: count > 0 ? [] : [{ rule: "logo", impact: "minor", message: title }] }
      },
    },
    {
      name: "listed",
      kind: "source",
      version: 1,
      description: "Takes no options.",
      run(_options, context) {
        // @ts-expect-error A source has no page.
        console.log(context.page)
        return { pages: [{ url: context.site.href }] }
      },
    },
    apart,
  ],
  actions: [
    {
      name: "tap",
      description: "Presses a key.",
      options: { type: "object", properties: { key: { type: "string" } }, required: ["key"] },
      run: ({ key }, { page }) => page.keyboard.press(key),
    },
  ],
  reporters: [{ name: "count", description: "Counts.", file: "count.txt", render: ({ views }) => `${views.length}` }],
})

const rulesOf = ({ defects }: Results): Array<string> => defects.map(({ rule }: Defect) => rule)

try {
  const { results, exitCode } = await run({ version: 1, site: "page.html", limits: { retries: 0 }, steps: ["axe"] })
  // @ts-expect-error No view has that status.
  void results.views.some(({ status }) => status === "passed")
  console.log(JSON.stringify({ exitCode, rules: rulesOf(results) }))
} catch (error) {
  if (error instanceof RecipeError) console.log(error.problems.map(({ line }) => line))
  if (error instanceof CurbcutError) console.log(error.results?.status)
}

// @ts-expect-error There is no such standard.
export const misspelt = () => run({ version: 1, standard: "wcag9" })
