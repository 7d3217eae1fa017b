import type { Box } from "../../../../schemas/results.ts"
import { originOf, type Document } from "../../documents.ts"
import type { Area } from "../../page/area.ts"
import { script, type Session } from "../../session.ts"
import { measure, type Sample, type Shots } from "./measure.ts"
import type { Subject } from "./survey.ts"

/** For one document. Each takes three screenshots. */
export const MOST_SCREENS = 16

/** What the pixels showed of one subject. */
export interface Reading {
  readonly samples: Array<Sample>
  /** Why some line of it has no samples. */
  gap?: "hidden" | "veiled" | "unseen"
}

function boxAround(areas: ReadonlyArray<Area>): Box {
  const least = (side: keyof Area, sign: number): number =>
    sign * areas.reduce((found, area) => Math.min(found, sign * area[side]), Infinity)
  const [x, y] = [least("left", 1), least("top", 1)]
  return { x, y, width: least("right", -1) - x, height: least("bottom", -1) - y }
}

async function shoot({ context }: Session, { frame }: Document, clip: Box): Promise<Shots> {
  const plain = await context.pixels(clip)
  await frame.call(script, "coat", "bare")
  const bare = await context.pixels(clip)
  await frame.call(script, "coat", "solid")
  const solid = await context.pixels(clip)
  await frame.call(script, "coat", "none")
  return { plain, bare, solid }
}

/** Reads the pixels of the subjects that the document's survey left unproved, by their places in `subjects`. */
export async function photograph(
  session: Session,
  document: Document,
  subjects: ReadonlyArray<Subject>,
): Promise<Map<number, Reading>> {
  const { frame } = document
  const readings = new Map<number, Reading>()
  const readingOf = (subject: number): Reading => {
    if (!readings.has(subject)) readings.set(subject, { samples: [] })
    return readings.get(subject) as Reading
  }
  const gaps = new Map<number, { subject: number; gap: Reading["gap"] }>()
  let again: Array<number> = []
  try {
    for (let screens = 0; screens < MOST_SCREENS; screens++) {
      session.context.signal.throwIfAborted()
      const staged = await frame.call(script, "stageNext", again)
      if (!staged) break
      const { x, y } = await originOf(document)
      const lines = staged.map(({ area: { left, top, right, bottom }, ...line }) => ({
        ...line,
        area: { left: left + x, top: top + y, right: right + x, bottom: bottom + y },
      }))
      const open = lines.filter(({ isCovered }) => !isCovered).map(({ area }) => area)
      const shots = open.length > 0 ? await shoot(session, document, boxAround(open)) : undefined
      again = []
      for (const { line, subject, area, fontSize, isCovered } of lines) {
        const { fill, isDirect } = subjects[subject] as Subject
        const measured = shots && !isCovered ? measure(shots, area, fontSize, isDirect ? fill : undefined) : "veiled"
        gaps.delete(line)
        if (typeof measured !== "string") readingOf(subject).samples.push(...measured)
        else gaps.set(line, { subject, gap: measured })
        if (isCovered) again.push(line)
      }
    }
  } finally {
    for (const subject of await frame.call(script, "closeStage")) readingOf(subject).gap = "unseen"
  }
  for (const { subject, gap } of gaps.values()) readingOf(subject).gap ??= gap
  return readings
}
