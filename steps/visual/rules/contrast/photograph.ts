import type { Area } from "../../../../schemas/area.ts"
import type { Pixels } from "../../../../schemas/pixels.ts"
import type { Box } from "../../../../schemas/results.ts"
import { originOf, type Document } from "../../documents.ts"
import { script, type Session } from "../../session.ts"
import { requiredOf, type Level } from "./levels.ts"
import { measure, measureBare, type Sample } from "./measure.ts"
import type { Coat, Staged } from "./stage.ts"
import type { Subject } from "./survey.ts"

/** For one document. */
const MOST_SCREENS = 30

interface Survey {
  readonly subjects: ReadonlyArray<Subject>
  /** The highest that is asked for. */
  readonly level: Level
}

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

type Measured = ReturnType<typeof measure>

/** Measures the lines of one screenful. One picture shows that most pass, and the rest take two more. */
async function measureAll(
  { context }: Session,
  { frame }: Document,
  lines: ReadonlyArray<Staged>,
  { subjects, level }: Survey,
): Promise<Map<Staged, Measured>> {
  const measured = new Map<Staged, Measured>()
  if (lines.length === 0) return measured
  const clip = boxAround(lines.map(({ area }) => area))
  const shoot = async (coat: Coat): Promise<Pixels> => {
    await frame.call(script, "coat", coat)
    return context.pixels(clip)
  }
  const bare = await shoot("bare")
  for (const line of lines) {
    const { fill, isDirect, isAlone, isLarge } = subjects[line.subject] as Subject
    const sample = isDirect && isAlone && fill.alpha === 1 ? measureBare(bare, line.area, fill.rgb) : undefined
    if (sample && sample.usual >= requiredOf(level, isLarge)) measured.set(line, [sample])
  }
  const left = lines.filter((line) => !measured.has(line))
  if (left.length === 0) return measured
  const shots = { bare, solid: await shoot("solid"), plain: await shoot("none") }
  for (const line of left) {
    const { fill, isDirect } = subjects[line.subject] as Subject
    measured.set(line, measure(shots, line.area, line.fontSize, isDirect ? fill : undefined))
  }
  return measured
}

/** Reads the pixels of the subjects that the document's survey left unproved, by their places in `subjects`. */
export async function photograph(session: Session, document: Document, survey: Survey): Promise<Map<number, Reading>> {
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
      const open = lines.filter(({ isCovered }) => !isCovered)
      const all = await measureAll(session, document, open, survey)
      again = []
      for (const each of lines) {
        const { line, subject, isCovered } = each
        const measured = all.get(each) ?? "veiled"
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
