import { widthOf, type Area } from "../../../../schemas/area.ts"
import { matches, read } from "../../../../schemas/dom.ts"
import { remembered } from "../../../../schemas/remembered.ts"
import { culpritOf, cutsOf, excuseFor, type Uncut } from "../../page/cuts.ts"
import { faultsOf, verdictOf, type Blame, type Outcome } from "../../page/faults.ts"
import { areaOf, blockOf, closest, frameWithin, quote, type Layout, type Placed, type Run } from "../../page/layout.ts"
import { isShown, portAt, sightOf, viewportOf, type Port } from "../../page/sight.ts"
import { FIELDS, shapeOf } from "./applies.ts"

// https://www.w3.org/TR/WCAG22/#reflow

/** In CSS pixels: about one letter. */
const TOLERANCE = 8
/** A frame is judged if it is as wide as the window, less a page's margins. */
const WIDTHS = { least: 280, most: 320 }
const AT_320 = "In a window 320 pixels wide"
const NEEDS_LAYOUT = "it may need its layout, as code or a table does"

/** How far a box reaches into what only sideways scrolling shows. */
function excessOf(area: Area, { area: port, reach }: Port): number {
  return Math.max(Math.min(area.right, reach.right) - port.right, port.left - Math.max(area.left, reach.left))
}

const scrollsSideways = (port: Port): boolean => !port.clips.x && widthOf(port.reach) > widthOf(port.area) + TOLERANCE

/** The outermost box that is too wide, since those inside only fill it. With none, a word is too long for its block. */
function culpritIn(port: Port, holder: Placed): Placed {
  let culprit = blockOf(holder)
  for (let at: Placed | undefined = culprit; at && at !== port.placed; at = at.parent) {
    if (at.display !== "inline" && excessOf(areaOf(at), port) > 1) culprit = at
  }
  return culprit
}

/** A panel that waits beside the screen until it is called. */
function isOffCanvas(holder: Placed, port: Port): boolean {
  const isBeside = (area: Area): boolean => area.left >= port.area.right - 1 || area.right <= port.area.left + 1
  const isMoved = ({ position, style }: Placed): boolean =>
    position === "absolute" || style.transform !== "none" || style.translate !== "none"
  return closest(holder, (each) => each.position === "fixed" || (isMoved(each) && isBeside(areaOf(each)))) !== undefined
}

/** What a box that clips or scrolls leaves of an area, across the page. */
function throughFrames(area: Area, frame: Placed | undefined): Area {
  let { left, right } = area
  for (let at = frame; at; at = at.frame) {
    const port = portAt(at).area
    left = Math.min(Math.max(left, port.left), port.right)
    right = Math.max(Math.min(right, port.right), port.left)
  }
  return { left, right, top: area.top, bottom: area.bottom }
}

/** What reaches furthest is often a bracket or a comma, so its block is quoted. */
const nameOf = ({ holder }: Run): string => `some of ${excerptOf(blockOf(holder))}`

const excerptOf = remembered(({ element }: Placed): string => quote(read(element, "textContent") ?? ""))

function excuseOf(holder: Placed, excess: number): string | undefined {
  if (shapeOf(holder) === "doubtful") return NEEDS_LAYOUT
  if (closest(holder, ({ position }) => position === "absolute")) return "it is positioned, as a pop-up is"
  const isEndOfField = matches(holder.element, FIELDS) && excess < widthOf(areaOf(holder)) / 4
  return isEndOfField ? "only the end of the field is out of sight, and that may be empty" : undefined
}

function blame(port: Port, holder: Placed, what: string, excess: number): Array<Blame> {
  if (excess <= TOLERANCE || shapeOf(holder) === "spatial" || isOffCanvas(holder, port)) return []
  const seen = `${AT_320}, ${what} can only be read by scrolling sideways`
  return [
    {
      culprit: culpritIn(port, holder),
      ...verdictOf(seen, excuseOf(holder, excess)),
      measured: { overflow: Math.round(excess) },
    },
  ]
}

function beyondViewport(layout: Layout): Array<Blame> {
  const port = viewportOf(layout)
  if (!scrollsSideways(port)) return []
  const ofText = layout.runs.flatMap((run) => {
    const lines = sightOf(layout, run).shown.map((line) => throughFrames(line, frameWithin(run.holder)))
    const excess = lines.reduce((most, line) => Math.max(most, widthOf(line) > 0 ? excessOf(line, port) : 0), 0)
    return excess > TOLERANCE ? blame(port, run.holder, nameOf(run), excess) : []
  })
  const ofFields = layout.placed
    .filter((each) => each.display !== "inline" && matches(each.element, FIELDS) && isShown(each))
    .filter((each) => widthOf(areaOf(each)) > TOLERANCE)
    .flatMap((each) => blame(port, each, "a field", excessOf(throughFrames(areaOf(each), each.frame), port)))
  // A box is reported with what reaches furthest.
  return [...ofText, ...ofFields].sort((a, b) => Number(b.measured?.["overflow"]) - Number(a.measured?.["overflow"]))
}

/** A row of tabs or cards may scroll. Prose may not, if each of its lines has to be scrolled along. */
function beyondScroller(layout: Layout, run: Run): Array<Blame> {
  const frame = frameWithin(run.holder)
  if (!frame || !scrollsSideways(portAt(frame)) || shapeOf(run.holder) !== "flat") return []
  const port = portAt(frame)
  const widths = sightOf(layout, run).shown.map((line) => widthOf(line) - widthOf(port.area))
  const [, second = 0] = widths.sort((a, b) => b - a)
  return blame(port, run.holder, nameOf(run), second)
}

/** Text that was whole, and is now cut off with no way to scroll to it. */
function lost(layout: Layout, before: Uncut): Array<Blame> {
  return cutsOf(layout)
    .filter(({ axis, run, isShown: isLeft }) => axis === "x" && isLeft && before.texts.has(run.node))
    .map((cut) => {
      const seen = `${AT_320}, the text ${quote(cut.run.node.data)} is cut off at the side`
      const excuse = excuseFor(cut) ?? (shapeOf(cut.run.holder) === "flat" ? undefined : NEEDS_LAYOUT)
      const widest = culpritIn(cut.port, cut.run.holder)
      const culprit = excessOf(areaOf(widest), { ...cut.port, reach: areaOf(widest) }) > 1 ? widest : culpritOf(cut)
      return { culprit, ...verdictOf(seen, excuse), cause: "cut off" }
    })
}

export function judgeReflow(layout: Layout, before: Uncut): Outcome {
  const { innerWidth } = layout.scope.window
  if (layout.runs.length === 0 || innerWidth < WIDTHS.least || innerWidth > WIDTHS.most)
    return { applies: false, faults: [] }
  const inScrollers = layout.runs.flatMap((run) => beyondScroller(layout, run))
  return {
    applies: true,
    faults: faultsOf(layout, [...beyondViewport(layout), ...inScrollers, ...lost(layout, before)]),
  }
}
