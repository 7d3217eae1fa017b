import { counted } from "../../schemas/count.ts"
import type { Results, TabOrder } from "../../schemas/results.ts"
import { addressOf } from "../digest/address.ts"
import { variantOf } from "../digest/coverage.ts"
import type { Inliner } from "./pictures.ts"

const MOST_DRAWINGS = 16
/** Of a stop's badge, in the picture's units. */
const RADIUS = 10

function drawingOf({ width, height, stops }: TabOrder): object {
  const clamp = (value: number, size: number): number => Math.min(Math.max(value, RADIUS), size - RADIUS)
  // A badge sits on the corner, to leave the words readable. One whose stop is off the screen sits at the edge.
  const badges = stops.map((stop) => ({ ...stop, cx: clamp(stop.x - 2, width), cy: clamp(stop.y - 2, height) }))
  const path = badges.map(
    ({ number, cx, cy }, index) => `${badges[index - 1]?.number === number - 1 ? "L" : "M"}${cx} ${cy}`,
  )
  return { width, height, badges, path: path.join(""), radius: RADIUS }
}

/** What `tab-orders.hbs` takes. */
export function tabOrdersModel({ views, run }: Results, inliner: Inliner): Array<object> {
  return views
    .flatMap(({ tabOrder, ...view }) =>
      tabOrder && view.status !== "failed" && view.status !== "skipped" ? { tabOrder, view } : [],
    )
    .slice(0, MOST_DRAWINGS)
    .map(({ tabOrder, view }, index) => ({
      ...drawingOf(tabOrder),
      ...inliner.screenshotOf({ screenshot: tabOrder.file }),
      page: addressOf(view.url, run).label,
      variant: variantOf(view),
      isOpen: index === 0,
      total: counted(tabOrder.total, "stop"),
      drawn: tabOrder.stops.length < tabOrder.total && `${tabOrder.stops.length} drawn`,
    }))
}
