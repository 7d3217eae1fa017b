import type { ElementRef } from "../../schemas/frame.ts"
import type { CheckContext, StepContext } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import { stepsOf, type Recipe } from "../recipe/recipe.ts"
import type { Sightings } from "./sightings.ts"

/** Has each check that can look at a part of a page look at these elements. Gives what they could not look at. */
export async function recheck(
  tab: Tab,
  recipe: Recipe,
  sightings: Sightings,
  revealed: ReadonlyArray<ElementRef>,
  context: StepContext & Pick<CheckContext, "standard">,
): Promise<Array<string>> {
  const unchecked: Array<string> = []
  for (const { step, options, folder } of stepsOf(recipe, "check")) {
    for (const [id, elements] of Map.groupBy(revealed, ({ frame }) => frame)) {
      const frame = tab.documents.get(id)
      const checked = frame && (await step.runWithin?.(options, { ...context, folder, frame, elements }))
      if (!checked) continue
      unchecked.push(...(checked.unchecked ?? []))
      await sightings.add(step.name, checked.findings, { isRepeat: true })
    }
  }
  return unchecked
}
