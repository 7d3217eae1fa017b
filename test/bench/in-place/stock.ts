import axe from "axe-core"
import type { PageScope } from "../../../schemas/frame.ts"

// Runs in the page, with an axe of its own that nothing has configured.

export async function scan({ document, ref }: PageScope, rules: Array<string>) {
  const options = { runOnly: rules, elementRef: true, iframes: false, preload: { assets: ["media"] } }
  const { violations, incomplete } = await axe.run(document.documentElement, options)
  const ofKind = (kind: string, results: Array<axe.Result>) =>
    results.flatMap(({ id, nodes }) => nodes.map(({ element }) => ({ rule: id, kind, element: ref(element!) })))
  return [...ofKind("violation", violations), ...ofKind("review", incomplete)]
}
