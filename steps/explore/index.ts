import type { OptionsOf } from "../../schemas/options.ts"
import type { VariantStep } from "../../schemas/step.ts"

const texts = { type: "array", items: { type: "string", minLength: 1 } } as const

const options = {
  type: "object",
  properties: {
    depth: {
      type: "integer",
      minimum: 1,
      maximum: 5,
      default: 2,
      description: "How many widgets deep to go. At 2, a dialog that a menu item opens is reached.",
    },
    maxStates: {
      type: "integer",
      minimum: 1,
      default: 100,
      description: "The most widgets to try, for each device and user. The rest are listed as skipped.",
    },
    pages: { ...texts, minItems: 1, description: "Explore only the pages that match one of these page patterns." },
    exclude: { ...texts, description: "CSS selectors. Nothing that matches one, or lies within a match, is used." },
  },
  additionalProperties: false,
} as const

const explore: VariantStep<OptionsOf<typeof options>> = {
  name: "explore",
  kind: "variant",
  version: 1,
  description: "Finds menus, dialogs, tabs, disclosures and comboboxes, and audits each one open. It changes no data.",
  example: '- explore: { maxStates: 50, exclude: ["#chat"] }',
  options,
  describe: ({ depth, maxStates, pages, exclude }) =>
    [
      `Try up to ${maxStates} menus, dialogs and other widgets, to depth ${depth}`,
      ...(pages ? [`on ${pages.join(" or ")}`] : []),
      ...(exclude?.length ? [`not ${exclude.join(" or ")}`] : []),
    ].join(", ") + ".",
  async run(settings, { site }) {
    const { explorerFor } = await import("./explorer.ts")
    return { explorer: explorerFor(settings, site) }
  },
}

export default explore
