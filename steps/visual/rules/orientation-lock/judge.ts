import type { Fault } from "../../../../schemas/rule.ts"
import { script, type Session } from "../../session.ts"
import { orientationLock } from "./index.ts"
import type { Turned } from "./page.ts"

/** A phone on its side, a phone upright, and a tablet. Only the height changes, so a query on the width has no say. */
const WIDTHS = [667, 375, 1024]
const TOLERANCE = 1

const isQuarterTurn = (degrees: number): boolean => Math.abs((Math.abs(degrees) % 180) - 90) <= TOLERANCE

function faultOf({ element, isPage, hasWords }: Turned): Fault {
  const seen = "It turns by 90 degrees between portrait and landscape, so it stays as it was when the device is turned."
  if (isPage) return { kind: "violation", message: seen }
  return hasWords
    ? { kind: "violation", message: seen, element }
    : { kind: "review", message: `${seen} That may be meant, as for an arrow that follows the layout.`, element }
}

async function lockedAt({ context }: Session, width: number): Promise<Array<Turned>> {
  const { frame, resize } = context
  const turnedAt = async (height: number): Promise<Map<number, Turned>> => {
    await resize({ width, height })
    return new Map((await frame.call(script, "turned")).map((each) => [each.element.index, each]))
  }
  const heights = [Math.round(width * 1.6), Math.round(width * 0.6)] as const
  const portrait = await turnedAt(heights[0])
  const landscape = await turnedAt(heights[1])
  const degreesIn = (all: Map<number, Turned>, { element }: Turned): number => all.get(element.index)?.degrees ?? 0
  let locked = [...new Map([...portrait, ...landscape]).values()].filter((each) =>
    isQuarterTurn(degreesIn(portrait, each) - degreesIn(landscape, each)),
  )
  // What shows in one orientation alone, as a hint to turn the device does, has not been turned.
  for (const height of heights) {
    if (locked.length === 0) break
    await resize({ width, height })
    const elements = locked.map(({ element }) => element)
    const shown = await frame.call(script, "areShown", elements)
    locked = locked.filter((_, index) => shown[index])
  }
  return locked
}

export async function judgeOrientation(session: Session): Promise<void> {
  const turning = await session.context.frame.call(script, "turningOf")
  if (turning === "none") return
  for (const width of turning === "declared" ? WIDTHS : WIDTHS.slice(0, 1)) {
    const locked = await lockedAt(session, width)
    const page = locked.find(({ isPage }) => isPage)
    await session.report(orientationLock, { applies: true, faults: (page ? [page] : locked).map(faultOf) })
    if (locked.length > 0) return
  }
}
