import { findingOf, type RuleMetadata } from "../../schemas/rule.ts"
import type { Acquittal, CheckContext, Checked } from "../../schemas/step.ts"
import { Cursor } from "./cursor.ts"
import { Documents, keyOf, script } from "./documents.ts"
import type { Landing } from "./page/landing.ts"
import { routeOf, type Route } from "./route.ts"
import { AFTER_WALK, BEFORE_WALK, focusObscured } from "./rules/expectations.ts"
import type { Bench, Tour } from "./tour.ts"

/** Each costs a scan by axe. */
const MOST_REVEALS = 30
/** No picture holds more. */
const MOST_LABELLED = 600

class Verdicts {
  readonly acquittals: Array<Acquittal> = []
  readonly unchecked = new Set<string>()
  readonly applied = new Set<string>()
  readonly omitted = new Set<string>()

  benchFor(metadata: RuleMetadata, shared: Pick<Bench, "context" | "cursor" | "documents" | "isInPlace">): Bench {
    return {
      ...shared,
      report: async (faults) => {
        this.applied.add(metadata.rule)
        if (faults.length > 0) await shared.context.report(faults.map((fault) => findingOf(metadata, fault)))
      },
      acquit: (acquittals) => void this.acquittals.push(...acquittals),
      leaveUnchecked: (sentence) => void this.unchecked.add(sentence),
      omit: () => void this.omitted.add(metadata.rule),
    }
  }

  get checked(): Checked {
    const { acquittals, unchecked, applied, omitted } = this
    return { findings: [], acquittals, unchecked: [...unchecked], applied: [...applied], omitted: [...omitted] }
  }
}

function tourOf(route: Route, detours: ReadonlyArray<Landing>): Omit<Tour, keyof Bench | "held"> {
  const { forward, backward = [] } = route
  const previous = new Map(forward.map((stop, index) => [keyOf(stop), forward[index - 1]]))
  const stops = [...forward, ...backward.filter((stop) => !previous.has(keyOf(stop)))]
  return { ...route, detours, stops, before: (stop) => previous.get(keyOf(stop)) }
}

async function draw({ drawTabOrder }: CheckContext, documents: Documents, { forward }: Route): Promise<void> {
  if (!drawTabOrder || forward.length === 0) return
  await documents.restore("rewind")
  const labelled = forward.slice(0, MOST_LABELLED)
  const labels = await documents.map(labelled, (frame, own) => frame.call(script, "labelsOf", own))
  await drawTabOrder(forward.map((element, index) => ({ element, label: labels[index] ?? "" })))
}

async function examine(
  context: CheckContext,
  documents: Documents,
  rules: ReadonlyArray<RuleMetadata>,
  maxStops: number,
): Promise<Checked> {
  const verdicts = new Verdicts()
  const isInPlace = context.view.journey !== undefined
  const cursor = new Cursor(context, documents)
  const benches = new Map(
    rules.map((each) => [each.rule, verdicts.benchFor(each, { context, cursor, documents, isInPlace })]),
  )
  for (const [rule, judge] of BEFORE_WALK) {
    const bench = benches.get(rule)
    if (bench) await judge(bench)
  }
  if (isInPlace && documents.all.some(({ hasPopUp }) => hasPopUp)) {
    for (const { rule } of rules) if (!BEFORE_WALK.has(rule)) verdicts.omitted.add(rule)
    return verdicts.checked
  }

  const held = await context.holdWrites()
  const obscured = benches.get("focus-obscured")
  const detours: Array<Landing> = []
  let reveals = 0
  async function watch(landing: Landing): Promise<void> {
    if (landing.passed?.length || landing.departure) detours.push(landing)
    if (obscured && landing.element) await focusObscured(obscured, landing)
    if (!landing.revealed?.length) return
    if (++reveals <= MOST_REVEALS) await context.recheck(landing.revealed)
    else
      verdicts.unchecked.add(
        `Focus revealed more than ${MOST_REVEALS} kinds of content, and the rest were not checked.`,
      )
  }
  const route = await routeOf({ cursor, documents, maxStops, watch })
  if (route.isCutShort) {
    verdicts.unchecked.add(
      `The keyboard walk ended after ${route.forward.length} stops, before the page did. ` +
        'Raise "maxStops" of the step "keyboard", or waive the view if the page grows without end.',
    )
  }
  await draw(context, documents, route)

  const tour = tourOf(route, detours)
  for (const [rule, judge] of AFTER_WALK) {
    const bench = benches.get(rule)
    if (bench) await judge({ ...bench, ...tour, held })
  }
  // The tab would load its next page without focus.
  await cursor.reenter()
  return verdicts.checked
}

export async function check(
  context: CheckContext,
  rules: ReadonlyArray<RuleMetadata>,
  maxStops: number,
): Promise<Checked> {
  const { frame } = context
  const documents = new Documents(context.view.journey !== undefined)
  try {
    await documents.begin(frame)
    return await examine(context, documents, rules, maxStops)
  } catch (error) {
    if (context.frame === frame) throw error
    const advice = "Stop it from doing so, since a keyboard user loses their place too."
    return { findings: [], unchecked: [`The page was replaced by another during the keyboard walk. ${advice}`] }
  } finally {
    await documents.restore("end")
  }
}
