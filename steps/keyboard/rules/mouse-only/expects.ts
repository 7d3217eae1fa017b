import type { Fault } from "../../../../schemas/rule.ts"
import { Documents, script } from "../../documents.ts"
import { isSafeToActivate, type Tour } from "../../tour.ts"
import type { Clickable } from "./applies.ts"
import { answersClick, tryKeys } from "./trial.ts"

// https://www.w3.org/WAI/WCAG22/Techniques/failures/F54, and F42 for what only looks like a link.

const MOST_TRIED = 12
/** In characters. What has more is a block of content. */
const LONGEST_CONTROL = 40
const TWIN = "Check that the keyboard can do the same another way."

type Verdict = Omit<Fault, "element">

/** What the markup and the handlers alone tell. */
function verdictOn(clickable: Clickable): Verdict | undefined {
  const { isStop, hasRole, hasHandler, invites, hearsKeys, mayHaveTwin, label } = clickable
  if (isStop) {
    const message = "Tab reaches this element and it answers to a click, but no script listens for a key on it."
    return hasHandler && !hearsKeys && (hasRole || invites) ? { kind: "violation", message } : undefined
  }
  const isCertain = hasHandler ? hasRole || invites : hasRole && invites
  // With no role and no pointer, a handler is as likely there to count clicks or to close something.
  if (!isCertain && !hasRole && (!hasHandler || label === "" || label.length > LONGEST_CONTROL)) return undefined
  const fact = `This element ${hasHandler ? "answers to a click" : "has the role of a control"}, and Tab never reaches it.`
  return isCertain && !mayHaveTwin
    ? { kind: "violation", message: fact }
    : { kind: "review", message: `${fact} ${TWIN}` }
}

async function verdictByTrial(tour: Tour, clickable: Clickable): Promise<Verdict | undefined> {
  const { element, isStop, hasHandler } = clickable
  if (!isStop) {
    const message = "A click on this element changes the page, and Tab never reaches it."
    return (await answersClick(tour, element)) ? { kind: "violation", message } : verdictOn(clickable)
  }
  const keys = await tryKeys(tour, element)
  if (keys === "works") return undefined
  if (keys === "deaf" && (await answersClick(tour, element)))
    return { kind: "violation", message: "A click on this element changes the page, and neither Enter nor Space does." }
  const message = "This element answers to a click, and Enter and Space changed nothing. Check that they work it."
  return hasHandler ? { kind: "review", message } : undefined
}

/** One of each component comes before the second of any. */
function inTurns(clickables: ReadonlyArray<Clickable>): Array<Clickable> {
  return [...Map.groupBy(clickables, ({ component }) => component).values()]
    .flatMap((alike) => alike.map((clickable, turn) => ({ clickable, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ clickable }) => clickable)
}

async function reportHoverMenus({ documents, stops, report }: Tour): Promise<void> {
  const found = documents.all.map((each) => each.frame.call(script, "hoverMenus", Documents.own(each, stops)))
  const fact = "The pointer shows controls here that focus does not, so Tab never reaches them."
  const faults = (await Promise.all(found)).flat().map(({ element, mayHaveTwin }): Fault => ({
    element,
    kind: mayHaveTwin ? "review" : "violation",
    message: mayHaveTwin ? `${fact} ${TWIN}` : fact,
    cause: "hover",
  }))
  if (faults.length > 0) await report(faults)
}

export async function mouseOnly(tour: Tour): Promise<void> {
  const { documents, context, report } = tour
  if (tour.loops.length === 0 && !tour.isCutShort) await reportHoverMenus(tour)
  const found = (await Promise.all(documents.all.map(({ frame }) => frame.call(script, "clickables")))).flat()
  if (found.length === 0) return
  const isInDoubt = (each: Clickable): boolean =>
    verdictOn(each)?.kind !== "violation" &&
    !each.mayHaveTwin &&
    (each.hasRole || each.invites || (each.label !== "" && each.label.length <= LONGEST_CONTROL)) &&
    documents.of(each.element).isScripted &&
    isSafeToActivate(context, each)
  const inDoubt = found.filter(isInDoubt)
  if (tour.isInPlace && inDoubt.length > 0) tour.omit()
  // Escape would close a dialog whose loop is still to be judged.
  const tried = tour.isInPlace || tour.loops.length > 0 ? [] : inTurns(inDoubt).slice(0, MOST_TRIED)
  const faultsOf = ({ element }: Clickable, verdict?: Verdict): Array<Fault> =>
    verdict ? [{ ...verdict, element }] : []
  await report(found.filter((each) => !tried.includes(each)).flatMap((each) => faultsOf(each, verdictOn(each))))
  for (const each of tried) await report(faultsOf(each, await verdictByTrial(tour, each)))
}
