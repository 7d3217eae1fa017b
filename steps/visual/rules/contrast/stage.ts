import { endAnimationsIn } from "../../../../schemas/animations.ts"
import { heightOf, intersection, isEmpty, overlaps, widthOf, type Area } from "../../../../schemas/area.ts"
import { ancestryOf, read } from "../../../../schemas/dom.ts"
import type { PageScope } from "../../../../schemas/frame.ts"
import { fontSizeOf, frameWithin, inkOf, linesNow, linesOf, portOf, type Layout, type Run } from "../../page/layout.ts"
import { sightOf } from "../../page/sight.ts"
import { adopt } from "../../page/styling.ts"
import { colourOf } from "./parse.ts"

// Brings lines of text onto the screen, a screenful at a time, and repaints them so that their pixels can be told apart.
// Highlights do that without touching the DOM or the layout: https://drafts.csswg.org/css-highlight-api/

/** `bare` takes the letters away and leaves their shadows. `solid` fills each line with its text's colour. */
export type Coat = "none" | "bare" | "solid"

export interface Staged {
  readonly line: number
  readonly subject: number
  /** As much of it as is on the screen. */
  readonly area: Area
  readonly fontSize: number
  /** Something that paints lies on top of it. */
  readonly isCovered: boolean
}

interface Line {
  readonly subject: number
  readonly run: Run
  /** Among the lines of its text node. */
  readonly index: number
  /** It was covered once, perhaps by a sticky bar, and is on its second turn. */
  isRepeat: boolean
}

/** Where in a port a line is put, as a share of its height: below a sticky header, and the second time well clear. */
const PLACES = { first: 0.2, repeat: 0.5 }
/** In CSS pixels. */
const MARGIN = 16
/** The longest wait for a frame, in milliseconds. */
const PATIENCE = 120

const fillOf = ({ holder }: Run): string => holder.style.webkitTextFillColor

export class Stage {
  readonly #scope: PageScope
  readonly #lines: Array<Line>
  readonly #due: Set<number>
  /** Those that scrolling did not bring onto the screen. */
  readonly #missed: Array<number> = []
  readonly #fills: Array<string>
  readonly #removeStyles: () => void
  #staged: Array<Line> = []

  constructor(layout: Layout, unproved: ReadonlyMap<number, ReadonlyArray<Run>>) {
    this.#scope = layout.scope
    this.#lines = [...unproved].flatMap(([subject, runs]) =>
      runs.flatMap((run) =>
        sightOf(layout, run).shown.map((line) => ({
          subject,
          run,
          index: linesOf(run).indexOf(line),
          isRepeat: false,
        })),
      ),
    )
    this.#due = new Set(this.#lines.keys())
    this.#fills = [...new Set(this.#lines.map(({ run }) => fillOf(run)))]
    const hidden = "color: transparent; -webkit-text-fill-color: transparent"
    const solids = this.#fills.map(
      (fill, index) => `::highlight(curbcut-${index}) { ${hidden}; background-color: ${fill} }`,
    )
    this.#removeStyles = adopt(layout.scope, [`::highlight(curbcut-bare) { ${hidden} }`, ...solids].join("\n"))
  }

  /** The subjects with a line that has not had its turn. */
  get unseen(): Array<number> {
    return [...new Set([...this.#due, ...this.#missed].map((line) => (this.#lines[line] as Line).subject))]
  }

  /** The areas through which a text shows, innermost first, each with the element that scrolls it. */
  #portsOf({ holder }: Run): Array<[Element, Area]> {
    const { document, window } = this.#scope
    const ports: Array<[Element, Area]> = []
    for (let frame = frameWithin(holder); frame; frame = frame.frame) ports.push([frame.element, portOf(frame.element)])
    const { offsetLeft: left = 0, offsetTop: top = 0, width = 0, height = 0 } = window.visualViewport ?? {}
    const screen = { left, top, right: left + width, bottom: top + height }
    return [...ports, [document.scrollingElement ?? document.documentElement, screen]]
  }

  #scrollTo({ run, index, isRepeat }: Line): void {
    const { window } = this.#scope
    const scrollers = this.#portsOf(run).map(([scroller]) => scroller)
    for (const [depth, scroller] of scrollers.entries()) {
      const line = linesNow(run.node)[index]
      const [, port] = this.#portsOf(run)[depth] as [Element, Area]
      // Scrolling a box that only clips would show what no reader sees.
      const scrolls = scroller === scrollers.at(-1) || /auto|scroll/.test(window.getComputedStyle(scroller).overflow)
      if (!line || !scrolls) continue
      const isInSight = line.top >= port.top && line.bottom <= port.bottom
      const place = port.top + (heightOf(port) - heightOf(line)) * PLACES[isRepeat ? "repeat" : "first"]
      const top = isInSight && !isRepeat ? 0 : line.top - place
      const left = line.left >= port.left && line.left < port.right - MARGIN ? 0 : line.left - port.left - MARGIN
      scroller.scrollBy({ top, left, behavior: "instant" })
    }
    // A phone shows only a part of a page that is too wide for it, and nothing else moves that part.
    const line = linesNow(run.node)[index]
    const [, screen] = this.#portsOf(run).at(-1) as [Element, Area]
    if (line && (line.top < screen.top || line.bottom > screen.bottom || !overlaps(line, screen)))
      run.holder.element.scrollIntoView({ behavior: "instant", block: "center", inline: "nearest" })
  }

  #isCovered({ holder }: Run, area: Area): boolean {
    const { window } = this.#scope
    const root = Node.prototype.getRootNode.call(holder.element) as Document | ShadowRoot
    const ancestry = ancestryOf(holder.element)
    const stack = root.elementsFromPoint((area.left + area.right) / 2, (area.top + area.bottom) / 2)
    const own = stack.findIndex((each) => ancestry.includes(each))
    return stack.slice(0, own < 0 ? undefined : own).some((each) => {
      const { backgroundColor, backgroundImage, opacity } = window.getComputedStyle(each)
      const paints =
        backgroundImage !== "none" || colourOf(backgroundColor).alpha > 0 || read(each, "localName") === "img"
      return paints && opacity !== "0"
    })
  }

  /** Scrolls to the first line that is due, after putting `again` back, and gives all that are then on the screen. */
  async next(again: ReadonlyArray<number>): Promise<Array<Staged> | undefined> {
    for (const number of again) {
      const line = this.#lines[number] as Line
      if (!line.isRepeat) this.#due.add(number)
      line.isRepeat = true
    }
    const [first] = this.#due
    if (first === undefined) return undefined
    const { window, document } = this.#scope
    this.#scrollTo(this.#lines[first] as Line)
    await new Promise((resolve) => {
      setTimeout(resolve, PATIENCE)
      window.requestAnimationFrame(resolve)
    })
    endAnimationsIn(document)

    const known = new Map<Run, { lines: Array<Area>; screen: Area }>()
    const onScreen = [...this.#due].flatMap((line): Array<Staged> => {
      const { subject, run, index } = this.#lines[line] as Line
      const { lines, screen } = known.get(run) ?? {
        lines: linesNow(run.node),
        screen: this.#portsOf(run)
          .map(([, port]) => port)
          .reduce(intersection),
      }
      known.set(run, { lines, screen })
      const [whole, fontSize] = [lines[index], fontSizeOf(run.holder)]
      if (!whole) return []
      const area = intersection(whole, screen)
      const ink = inkOf(whole, fontSize)
      const isWhole =
        area.top <= ink.top && area.bottom >= ink.bottom && widthOf(area) >= Math.min(widthOf(whole) - 1, 4 * fontSize)
      if (isEmpty(area) || !(isWhole || line === first)) return []
      return [{ line, subject, area, fontSize, isCovered: this.#isCovered(run, area) }]
    })
    // A covered line has had its second turn if it led it, or if the line that did is still covered too.
    const isSecond = ({ line, isCovered }: Staged): boolean => isCovered && (this.#lines[line] as Line).isRepeat
    const isInVain = onScreen.some((each) => each.line === first && isSecond(each))
    const staged = onScreen.filter((each) => isInVain || !isSecond(each))
    if (!onScreen.some(({ line }) => line === first)) this.#missed.push(first)
    this.#due.delete(first)
    for (const { line } of staged) this.#due.delete(line)
    this.#staged = staged.map(({ line }) => this.#lines[line] as Line)
    return staged
  }

  coat(coat: Coat): void {
    const { window } = this.#scope
    const { highlights } = window.CSS
    for (const name of ["bare", ...this.#fills.keys()]) highlights.delete(`curbcut-${name}`)
    if (coat === "none") return
    const runs = new Set(this.#staged.map(({ run }) => run))
    const nameOf = (run: Run): string => `curbcut-${coat === "bare" ? coat : this.#fills.indexOf(fillOf(run))}`
    for (const [name, group] of Map.groupBy(runs, nameOf)) {
      const ranges = group.map(
        ({ node }) =>
          new StaticRange({ startContainer: node, startOffset: 0, endContainer: node, endOffset: node.length }),
      )
      highlights.set(name, new window.Highlight(...ranges))
    }
  }

  close(): void {
    this.coat("none")
    this.#removeStyles()
  }
}
