import { createHash } from "node:crypto"
import { isDestructiveIcon } from "../../schemas/destructive-icon.ts"
import type { PageScript } from "../../schemas/frame.ts"
import { pageMatcher } from "../../schemas/page-pattern.ts"
import type { ActionCall, Explorer, Looking, OpenContext, Opened, Opening, Skip, Write } from "../../schemas/step.ts"
import { outcomeOf } from "./outcome.ts"
import source from "./page/explore.ts?script"
import type * as Explore from "./page/explore.ts"
import type { Way } from "./page/triggers.ts"

const script: PageScript<typeof Explore> = { source }

export interface Settings {
  readonly depth: number
  readonly maxStates: number
  readonly pages?: ReadonlyArray<string>
  readonly exclude?: ReadonlyArray<string>
}

/** The keys of the widgets to open in turn. Each is found anew, so that a page that has shifted gets no wrong click. */
const pathOf = (opening: Opening | undefined): Array<string> => (opening?.data as Array<string> | undefined) ?? []

const digest = (parts: ReadonlyArray<string>): string =>
  createHash("sha256").update(parts.join("\n")).digest("hex").slice(0, 16)

const LONGEST_LABEL = 40

function nameOf(label: string, within: Opening | undefined): string {
  const short = label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL).toWellFormed().trimEnd()}…` : label
  return within ? `${within.name} > ${short}` : `open ${short}`
}

const DESTRUCTIVE: Skip = {
  cause: "write",
  reason: 'Its control looks like a sign-out or a deletion, and was not clicked. If it is neither, use a "state" step.',
}

function looksDestructive({ names, marks, addresses }: Explore.Control, { isDestructive }: Looking): boolean {
  const isWordless = !names.some((name) => /\p{L}{2}/u.test(name))
  return (
    names.some((name) => isDestructive({ name }) || name.includes("🗑")) ||
    addresses.some((address) => isDestructive({ name: "", url: new URL(address) })) ||
    (isWordless && marks.some(isDestructiveIcon))
  )
}

const ACTIONS: Readonly<Record<Way, (selector: string) => ActionCall>> = {
  click: (selector) => ({ click: selector }),
  hover: (selector) => ({ hover: selector }),
  arrow: () => ({ press: "ArrowDown" }),
  type: (selector) => ({ type: { selector, text: "a" } }),
}

const gone = (why: string): Opened => ({
  skip: { cause: "gone", reason: `Its control ${why}. To audit what it opens, use a "state" step.` },
})

const countOf = ({ what }: Write, writes: ReadonlyArray<Write>): number =>
  writes.filter((each) => each.what === what).length

async function openWidget(
  key: string,
  exclude: ReadonlyArray<string>,
  context: OpenContext,
): Promise<Opened | undefined> {
  const aim = await context.frame.call(script, "aim", { key, exclude })
  if (!aim) return gone("was no longer there when the page was loaded again")
  if (aim.pressed.some((control) => looksDestructive(control, context))) return { skip: DESTRUCTIVE }
  if (aim.isCovered) return gone("is covered by something else")

  const { writes: earlier } = await context.held()
  let outcome: Opened | undefined
  for (const [index, way] of aim.ways.entries()) {
    const wasDone = await context.perform([ACTIONS[way](aim.selector)]).then(
      () => true,
      () => false,
    )
    const { writes, navigation } = await context.held()
    if (navigation !== undefined) return undefined
    if (!wasDone) return gone("could not be used")
    const change = await context.frame.call(script, "change")
    if (!change) return {}
    if (change.hasLeft) return undefined
    outcome = outcomeOf(
      change,
      writes.filter((write) => countOf(write, writes) > countOf(write, earlier)),
    )
    // What the pointer alone brings up may be a hint for the click.
    const isHint = way === "hover" && !change.hasControls && index < aim.ways.length - 1
    if (outcome && !outcome.skip && !isHint) break
  }
  return outcome
}

export function explorerFor({ depth, maxStates, pages, exclude = [] }: Settings, site: URL): Explorer {
  const isWanted = pages ? pageMatcher(pages, site) : () => true
  return {
    maxStates,
    pages,
    async find(context) {
      const { frame, url, within } = context
      const path = pathOf(within)
      if (path.length >= depth || !isWanted(url)) return []
      const candidates = await frame.call(script, "candidates", { exclude, isWithin: within !== undefined })
      return candidates.map((candidate) => ({
        key: digest([...path, candidate.key]),
        name: nameOf(candidate.label, within),
        family: digest([candidate.family]),
        delay: candidate.delay,
        skip: looksDestructive(candidate, context) ? DESTRUCTIVE : undefined,
        data: [...path, candidate.key],
      }))
    },
    async open(opening, context) {
      const path = pathOf(opening)
      for (const key of path.slice(0, -1)) {
        const outer = await openWidget(key, exclude, context)
        if (!outer || outer.skip) return gone("is in a widget that did not open again")
      }
      return openWidget(path.at(-1) ?? "", exclude, context)
    },
  }
}
