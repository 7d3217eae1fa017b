import type { Step } from "../../schemas/step.ts"
import { STEP_KINDS } from "../../schemas/vocabulary.ts"
import { messageOf } from "../errors.ts"
import { endpointOf, providerOf } from "../models/providers.ts"
import { readCall, type Call, type Checking } from "./calls.ts"
import type { RecipeFile } from "./files.ts"
import type { Catalogue } from "./plugins.ts"
import type { Report } from "./problems.ts"
import type { RecipeSource } from "./recipe.ts"
import { dataOf, isList, isText, itemsOf, type Place } from "./value.ts"
import type { Expand } from "./variables.ts"

export interface ListedStep extends Call<Step> {
  readonly folder: string
  readonly place?: Place
}

const rank = ({ callee }: ListedStep): number => STEP_KINDS.indexOf(callee.kind)
const inKindOrder = (steps: ReadonlyArray<ListedStep>): Array<ListedStep> => steps.toSorted((a, b) => rank(a) - rank(b))

/** The steps of all the files as one list in the order of their kinds, with the implied ones. Options are as written. */
export function listSteps(
  files: ReadonlyArray<RecipeFile>,
  checking: Catalogue & Checking,
  expand: Expand,
): Array<ListedStep> {
  let allRead = !checking.incomplete
  const lists = files.map(({ root, folder }) => {
    const written = root.content.get("steps")
    if (written && written.content !== null && !isList(written)) allRead = false
    const steps = itemsOf(written).flatMap((item) => {
      const call = readCall(isText(item) ? expand(item, "steps") : item, "step", checking.steps, checking)
      if (call === undefined || call.options.broken) allRead = false
      return call ? [{ ...call, folder, place: item.place }] : []
    })
    checkOrder(steps, checking.report)
    return steps
  })

  const { root, folder } = files.at(-1) as RecipeFile
  const place = root.content.get("steps")?.keyPlace ?? root.place
  const implied = [...checking.steps.values()]
    .filter((step) => step.implied)
    .map((callee) => ({ callee, options: { content: null, place }, folder }))
  const steps = inKindOrder(lists.reduce(override, implied))

  if (allRead && !steps.some(({ callee }) => callee.kind === "check" || callee.kind === "journey")) {
    const fault = "The recipe has no check and no journey, so it would pass without looking at anything."
    checking.report(`${fault} Add one to steps, such as "- axe".`, place)
  }
  return steps
}

/**
 * A step replaces all of that name in the base, and follows the base's other steps. Implied steps stay last, since
 * they conclude their kind: the gate must see what the other judges decided.
 */
function override(base: ReadonlyArray<ListedStep>, own: ReadonlyArray<ListedStep>): Array<ListedStep> {
  const named = new Set(own.map(({ callee }) => callee))
  const kept = base.filter(({ callee }) => !named.has(callee))
  return [...kept.filter(({ callee }) => !callee.implied), ...own, ...kept.filter(({ callee }) => callee.implied)]
}

function checkOrder(steps: ReadonlyArray<ListedStep>, report: Report): void {
  const index = steps.findIndex((step, at) => rank(step) < rank(steps[at - 1] ?? step))
  const [earlier, misplaced] = [steps[index - 1], steps[index]]
  if (earlier === undefined || misplaced === undefined) return
  const title = ({ callee }: ListedStep): string => `${callee.name} (${callee.kind})`
  const order = inKindOrder(steps).map(({ callee }) => callee.name)
  const rule = `Steps go in the order of their kinds: ${STEP_KINDS.join(", ")}.`
  report(
    `${title(misplaced)} must come before ${title(earlier)}. ${rule} Here that is: ${order.join(", ")}.`,
    misplaced.place,
  )
}

/** Lets each step refuse its checked options now, and not after the audit. */
export async function verifySteps(
  steps: ReadonlyArray<ListedStep>,
  { idle = [] }: RecipeSource,
  report: Report,
  vetModel?: (name: string) => void,
): Promise<void> {
  for (const { callee, options, folder, place } of steps) {
    const verifyModel = (name: string): void => {
      vetModel?.(name)
      if (idle.includes(callee.kind)) providerOf(name)
      else endpointOf(name, process.env)
    }
    try {
      await callee.verify?.(dataOf(options), { folder, verifyModel })
    } catch (error) {
      report(messageOf(error), place)
    }
  }
}
