import type { Reader, Spoken } from "../../schemas/reader.ts"
import type { Direction } from "../../schemas/reading.ts"
import { messageOf } from "../../schemas/sentence.ts"

export interface WalkLimits {
  readonly maxPhrases: number
  /** How many phrases may repeat those before them before the reading counts as trapped. */
  readonly maxRepeats: number
}

export interface Walked {
  /** In the order in which they were heard. A loop is kept once. */
  readonly spoken: ReadonlyArray<Spoken>
  readonly end:
    | { readonly by: "edge" | "cap" | "silence" }
    /** The last `length` of `spoken` came round again and again. */
    | { readonly by: "loop"; readonly length: number }
    | { readonly by: "fault"; readonly message: string }
}

/** A page may well say a thing twice. */
const FEWEST_REPEATS = 2

/** The shortest run of phrases that the reading ends by repeating, and the place after its first hearing. */
function loopIn(spoken: ReadonlyArray<Spoken>, maxRepeats: number): { length: number; end: number } | undefined {
  for (let length = 1; length * (FEWEST_REPEATS + 1) <= spoken.length; length++) {
    let end = spoken.length
    while (end > length && spoken[end - 1]?.text === spoken[end - 1 - length]?.text) end--
    if (spoken.length - end >= Math.max(maxRepeats, length * FEWEST_REPEATS)) return { length, end }
  }
  return undefined
}

/** Reads a page from one edge, until the other or until it cannot go on. What was heard is kept either way. */
export async function walk(
  reader: Pick<Reader, "begin" | "move">,
  direction: Direction,
  { maxPhrases, maxRepeats }: WalkLimits,
): Promise<Walked> {
  const spoken: Array<Spoken> = []
  try {
    for (let next = await reader.begin(direction); next; next = await reader.move(direction)) {
      if (spoken.length === maxPhrases) return { spoken, end: { by: "cap" } }
      spoken.push(next)
      const loop = loopIn(spoken, maxRepeats)
      if (loop === undefined) continue
      if (loop.length === 1 && next.text === "")
        return { spoken: spoken.slice(0, loop.end - 1), end: { by: "silence" } }
      return { spoken: spoken.slice(0, loop.end), end: { by: "loop", length: loop.length } }
    }
    return { spoken, end: { by: "edge" } }
  } catch (error) {
    return { spoken, end: { by: "fault", message: messageOf(error) } }
  }
}
