import type { ElementRef } from "../../../../schemas/frame.ts"
import type { Box } from "../../../../schemas/results.ts"
import type { Fault } from "../../../../schemas/rule.ts"
import { differenceOf } from "../../difference.ts"
import { isSame, keyOf, script } from "../../documents.ts"
import type { Tour } from "../../tour.ts"

// Some pixel differs with and without focus: https://www.w3.org/WAI/standards-guidelines/act/rules/oj04fd/proposed/

/** Of 255. A smaller change is one of about 1.1 to 1 in contrast, which few people notice. */
const FAINT = 12
/** In CSS pixels around the stop, where an indicator nearly always is. */
const MARGIN = 12
const MOST_PICTURED = 300

interface Measured {
  readonly change: number
  readonly isShown: boolean
  readonly mayBlink: boolean
}

const widened = ({ x, y, width, height }: Box): Box => ({
  x: x - MARGIN,
  y: y - MARGIN,
  width: width + 2 * MARGIN,
  height: height + 2 * MARGIN,
})

/** A glance sees only what is near. Undefined if the stop cannot be had both with focus and without it. */
async function measure(tour: Tour, stop: ElementRef, isGlance: boolean): Promise<Measured | undefined> {
  const { cursor, context, documents } = tour
  const arrived = await (isGlance ? cursor.goTo(stop) : cursor.arrive(stop, tour.before(stop)))
  if (!isSame(arrived.element, stop)) return undefined
  const { isCovered, isLively, ...looks } = await documents.of(stop).frame.call(script, "bringToCentre", stop)
  const { element, box } = await cursor.look()
  if (isCovered || !box || !isSame(element, stop)) return undefined
  const clip = isGlance ? widened(box) : undefined
  const focused = await context.pixels(clip)
  const left = await cursor.blur({ isPatient: !isGlance })
  if (left.element && !left.isFrame) return undefined
  const plain = await context.pixels(clip)
  const change = differenceOf(focused, plain)
  if (change === 0 || (isGlance && !isLively)) return { ...looks, change }
  return { ...looks, change: differenceOf(focused, plain, await context.pixels(clip)) }
}

function faultOf({ change, isShown, mayBlink }: Measured): Fault {
  if (change > 0) {
    const message = `Focus changes no colour by more than ${change} in 255. Check that a person can see where focus is.`
    return { kind: "review", message, measured: { change } }
  }
  const message = isShown
    ? "Nothing on the screen changes when this element gets focus."
    : "Tab stops at this element, but it stays out of sight, and nothing on the screen changes."
  if (mayBlink) return { kind: "review", message: `${message} Check whether it draws a cursor that blinks.` }
  return { kind: "violation", message }
}

async function judge(tour: Tour, stop: ElementRef): Promise<Fault | undefined> {
  if (((await measure(tour, stop, true))?.change ?? 0) >= FAINT) return undefined
  const measured = await measure(tour, stop, false)
  return measured && measured.change < FAINT ? faultOf(measured) : undefined
}

export async function focusVisible(tour: Tour): Promise<void> {
  const walked = new Set(tour.stops.map(keyOf))
  const noted = await Promise.all(tour.documents.all.map(({ frame }) => frame.call(script, "indicatorsInDoubt")))
  const groups = noted
    .flat()
    .map((alike) => alike.filter((stop) => walked.has(keyOf(stop))))
    .filter((alike) => alike.length > 0)
  if (walked.size > 0) await tour.report([])
  for (const [index, alike] of groups.entries()) {
    if (index === MOST_PICTURED) {
      const share = `only ${MOST_PICTURED} of ${groups.length} kinds of stop`
      return tour.leaveUnchecked(`The focus indicators of ${share} were looked at.`)
    }
    const [first, last] = [alike[0], alike.at(-1)] as [ElementRef, ElementRef]
    const fault = await judge(tour, first)
    if (!fault) continue
    // The others are blamed unseen, so the one furthest away must bear that out.
    const holdsForAll = first === last || (await judge(tour, last))?.kind === fault.kind
    await tour.cursor.goTo(first, { isQuiet: true })
    await tour.report((holdsForAll ? alike : [first]).map((element) => ({ ...fault, element })))
    if (!holdsForAll) groups.push(...alike.slice(1).map((stop) => [stop]))
  }
}
