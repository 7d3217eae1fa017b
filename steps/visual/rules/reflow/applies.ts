import { matches } from "../../../../schemas/dom.ts"
import { remembered } from "../../../../schemas/remembered.ts"
import { type Placed } from "../../page/layout.ts"

// WCAG 1.4.10 leaves out "parts of the content which require two-dimensional layout for usage or meaning".

/** `flat` content must reflow. Whether `doubtful` content needs its layout is for a person to say. */
export type Shape = "flat" | "doubtful" | "spatial"

export const FIELDS = "input, select, textarea"
const SPATIAL =
  "[role=grid], [role=treegrid], [role=table], [role=toolbar], [role=application], [role=img], [role=math], " +
  "mjx-container, .katex, .MathJax, marquee"

function shapeOfTable(table: HTMLTableElement): Shape {
  if (matches(table, "[role=presentation], [role=none]")) return "flat"
  const hasHeaders = table.caption !== null || table.querySelector("th") !== null
  const isGrid = table.rows.length > 1 && Array.from(table.rows).some(({ cells }) => cells.length > 1)
  return hasHeaders || isGrid ? "spatial" : "doubtful"
}

export const shapeOf = remembered(({ element, style, parent, display }: Placed): Shape => {
  const above = parent ? shapeOf(parent) : "flat"
  if (above === "spatial" || matches(element, SPATIAL)) return "spatial"
  const own = matches(element, "table") ? shapeOfTable(element as HTMLTableElement) : "flat"
  if (own !== "flat") return own
  if (matches(element, FIELDS)) return above
  // Code, verse and diagrams in characters may depend on where their lines break.
  const isPreformatted = display !== "inline" && (style.whiteSpace === "pre" || matches(element, "pre"))
  return isPreformatted || style.writingMode !== "horizontal-tb" ? "doubtful" : above
})
