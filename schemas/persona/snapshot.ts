import type { Page } from "playwright"
import { SECRET_FIELD } from "../secret-fields.ts"
import { abridged, collapsed } from "../text.ts"

// A page as a model is shown it: one line for each node of the accessibility tree, in a bounded number of characters.

/** As Playwright's `ariaSnapshotJSON` gives it. */
export interface SnapshotNode {
  readonly role: string
  readonly name?: string
  readonly text?: string
  readonly ref?: string
  readonly url?: string
  readonly placeholder?: string
  readonly cursor?: string
  readonly active?: boolean
  readonly box?: { readonly y: number; readonly height: number }
  readonly children?: ReadonlyArray<SnapshotNode | string>
}

export interface Snapshot {
  readonly text: string
  /** The nodes that `text` gives a ref. */
  readonly refs: ReadonlyMap<string, SnapshotNode>
  readonly focused: SnapshotNode | undefined
  /** All of the page, but for the focus and for what its fields hold. It is the same in the same state. */
  readonly structure: string
}

interface Line {
  readonly node: SnapshotNode
  readonly text: string
  readonly structure: string
  /** From the window, in pixels. */
  readonly distance: number
}

type Conceal = (text: string) => string

export const MOST_CHARACTERS = 8000
const LONGEST_TEXT = 300
const DEEPEST_INDENT = 6
/** Room for the note on lines that are left out, which may follow any line. */
const GAP = "- …"

const STATES = ["checked", "disabled", "expanded", "invalid", "pressed", "required", "selected", "level"] as const
const FIELDS = new Set(["textbox", "searchbox", "combobox", "spinbutton"])
/** With no words of their own, these tell nothing. */
const WRAPPERS = new Set(["generic", "paragraph", "rowgroup", "listitem", "list", "strong", "emphasis"])
const HIDDEN = "(hidden)"

/** In quotes, a page's text cannot end its line, nor pass for a part of the prompt. */
export const quoted = (text: string, longest = LONGEST_TEXT): string => JSON.stringify(abridged(text, longest))

function linesOf(roots: ReadonlyArray<SnapshotNode>, height: number, conceal: Conceal): Array<Line> {
  const lines: Array<Line> = []
  const say = (text: string | undefined, label = ""): string => (text ? ` ${label}${quoted(conceal(text))}` : "")

  function visit(given: SnapshotNode | string, depth: number, outer: number, isFramed: boolean): void {
    const node = typeof given === "string" ? { role: "text", text: given } : given
    const { role, name, text, ref, box, active, children = [] } = node
    // A box in a frame is measured from that frame, and the options of a closed list have none.
    const distance = box?.height && !isFramed ? Math.max(0, box.y - height, -box.y - box.height) : outer
    const isShown = !WRAPPERS.has(role) || Boolean(name ?? text ?? node.cursor) || (active === true && depth > 0)
    if (isShown) {
      const states = STATES.flatMap((state) => {
        const value = (node as Partial<Record<typeof state, boolean | number | string>>)[state]
        return value ? [value === true ? ` [${state}]` : ` [${state}=${value}]`] : []
      })
      const head = `${role}${say(name)}${states.join("")}${say(node.url, "to ")}${say(node.placeholder, "hint ")}`
      const marks = `${ref ? ` [ref=${ref}]` : ""}${active ? " [focused]" : ""}`
      const content = say(text, ": ").trimStart()
      lines.push({
        node,
        text: `${" ".repeat(Math.min(depth, DEEPEST_INDENT))}- ${head}${marks}${content}`,
        structure: FIELDS.has(role) ? head : head + content,
        distance: active ? -1 : distance,
      })
    }
    for (const child of children) visit(child, depth + Number(isShown), distance, isFramed || role === "iframe")
  }

  for (const root of roots) visit(root, 0, 0, false)
  return lines
}

/** The lines nearest to the window that fit, in the page's order. */
export function snapshotOf(roots: ReadonlyArray<SnapshotNode>, height: number, conceal: Conceal): Snapshot {
  const lines = linesOf(roots, height, conceal)
  const kept = new Set<Line>()
  let room = MOST_CHARACTERS - GAP.length
  for (const line of lines.toSorted((a, b) => a.distance - b.distance)) {
    room -= line.text.length + GAP.length + 2
    if (room < 0) break
    kept.add(line)
  }
  const shown = lines.flatMap((line, index) => {
    if (kept.has(line)) return [line.text]
    return index === 0 || kept.has(lines[index - 1] as Line) ? [GAP] : []
  })
  return {
    text: shown.join("\n"),
    refs: new Map([...kept].flatMap(({ node }) => (node.ref ? [[node.ref, node]] : []))),
    focused: lines.findLast(({ node }) => node.active)?.node,
    structure: lines.map(({ structure }) => structure).join("\n"),
  }
}

/** Playwright prints what a password field holds: as its text, and within the name of a cell or label around it. */
async function sensitiveValuesOf(page: Page): Promise<Array<string>> {
  const inFrames = await Promise.allSettled(
    page
      .frames()
      .map((frame) =>
        frame.locator(SECRET_FIELD).evaluateAll((fields: Array<HTMLInputElement>) => fields.map(({ value }) => value)),
      ),
  )
  return inFrames
    .flatMap((each) => (each.status === "fulfilled" ? each.value : []))
    .map(collapsed)
    .filter((value) => value !== "")
}

/** Its refs hold until the next snapshot. `conceal` sees each text before it is cut short. */
export async function takeSnapshot(page: Page, conceal: Conceal): Promise<Snapshot> {
  // What lies behind a modal dialog cannot be used.
  const modal = page.locator("dialog:modal").last()
  const scope = (await modal.count()) > 0 ? modal : page
  const roots = (await scope.ariaSnapshotJSON({ mode: "ai", boxes: true })) as ReadonlyArray<SnapshotNode>
  const values = await sensitiveValuesOf(page)
  const hide: Conceal = (text) =>
    values.reduce((rest, value) => (value.length > 2 || rest === value ? rest.replaceAll(value, HIDDEN) : rest), text)
  return snapshotOf(roots, page.viewportSize()?.height ?? 0, (text) => conceal(hide(text)))
}
