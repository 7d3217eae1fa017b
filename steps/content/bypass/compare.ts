import { remembered } from "../../../schemas/remembered.ts"
import type { Fault } from "../../../schemas/rule.ts"
import type { CheckContext, Linked } from "../../../schemas/step.ts"
import { LOADED } from "../../../schemas/vocabulary.ts"
import type { Decide } from "../rule.ts"
import { blockOf, isCopy, type Block } from "./block.ts"
import type { Outcome } from "./expectations.ts"
import { keysIn } from "./keys.ts"
import type { Outline } from "./outline.ts"

/** Two, since one may be an index that quotes this page. */
const ENOUGH_BLOCKS = 2
const ENOUGH_PAGES = 3
/** A page with fewer pieces is a shell that a script fills. */
const FEWEST_KEYS = 3
const QUOTED_PIECES = 3

export interface Comparison {
  readonly blocks: Array<Block & { readonly path: string }>
  /** How many linked pages were compared. */
  readonly compared: number
  /** Whether a page that might have been compared was not. */
  readonly hasGaps: boolean
}

const keysOf = remembered((page: Linked & { status: "read" }) => keysIn(page.html))

/** Reads the first pages that the view links to, in the order of its links. */
export const compare = remembered(async (context: CheckContext, { pieces, links }: Outline): Promise<Comparison> => {
  const blocks: Comparison["blocks"] = []
  let [compared, hasGaps] = [0, false]
  for (const { url, name } of links) {
    if (blocks.length >= ENOUGH_BLOCKS || compared >= ENOUGH_PAGES) break
    const page = await context.readLinked({ url: new URL(url), name })
    if (page.status !== "read" || keysOf(page).size < FEWEST_KEYS) {
      hasGaps ||= page.status !== "absent"
    } else if (!isCopy(pieces, keysOf(page))) {
      const block = blockOf(pieces, keysOf(page))
      if (block) blocks.push({ ...block, path: new URL(page.url).pathname })
      compared++
    }
  }
  return { blocks, compared, hasGaps }
})

export interface Way {
  readonly outcomeOf: (outline: Outline, block: Block, context: CheckContext) => Outcome | Promise<Outcome>
  /** What the page lacks, as the end of a sentence. */
  readonly lack: string
  /** What a person must check. */
  readonly question: string
}

/** A page fails only if it does so against each page that it shares a block with. */
export async function faultOf(way: Way, outline: Outline, context: CheckContext): Promise<Fault | undefined> {
  const { blocks } = await compare(context, outline)
  const outcomes: Array<Outcome> = []
  for (const block of blocks) {
    outcomes.push(await way.outcomeOf(outline, block, context))
    if (outcomes.includes("passed")) return undefined
  }
  const [first] = blocks
  if (!first) return undefined
  const quoted = outline.pieces.slice(first.from, Math.min(first.to, first.from + QUOTED_PIECES))
  const quote = quoted.map(({ key }) => `"${key.slice(1, 41).toWellFormed()}"`).join(", ")
  const block = `The block that starts ${quote} is also on ${first.path}`
  return outcomes.includes("unsure")
    ? { kind: "review", message: `${block}. ${way.question}` }
    : { kind: "violation", message: `${block}, and ${way.lack}.` }
}

/** A state may hide the page behind a menu, so only the page as loaded is judged. */
export const deciding =
  (way: Way): Decide<Outline> =>
  async ([noted], context) => {
    const fault = noted && context.view.state === LOADED && (await faultOf(way, noted.note, context))
    return fault ? { faults: [{ ...fault, element: noted.element }] } : {}
  }
