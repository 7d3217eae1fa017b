import type { PageScript } from "../../schemas/frame.ts"
import type { TabOrder } from "../../schemas/results.ts"
import type { TabStop } from "../../schemas/step.ts"
import placesSource from "../browser/page/tab-order.ts?script"
import type * as Places from "../browser/page/tab-order.ts"
import type { Tab } from "../browser/tab.ts"
import { masked } from "../secrets/masking.ts"
import { elements, ownersOf } from "./describe.ts"
import { cropTo } from "./picture.ts"

const places: PageScript<typeof Places> = { source: placesSource }

/** In CSS pixels. */
const TALLEST = 2000
const MOST_DRAWN = 150

export interface DrawnOrder extends Omit<TabOrder, "file"> {
  readonly picture: Uint8Array
}

async function locate(tab: Tab, stops: ReadonlyArray<TabStop>): Promise<TabOrder["stops"]> {
  const numbered = stops.map((stop, index) => ({ ...stop, number: index + 1 }))
  const located: Array<TabOrder["stops"][number]> = []
  for (const [frame, own] of Map.groupBy(numbered, ({ element }) => element.frame)) {
    const document = tab.documents.get(frame)
    if (!document) continue
    const origins = await Promise.all(
      ownersOf(document).map((each) => each.document.call(elements, "originOf", each.owner)),
    )
    const boxes = await document.call(
      places,
      "placesOf",
      own.map(({ element }) => element),
    )
    for (const [index, { number, label }] of own.entries()) {
      const box = boxes[index]
      if (!box) continue
      const shifted = (axis: "x" | "y"): number => Math.round(origins.reduce((sum, at) => sum + at[axis], box[axis]))
      const size = { width: Math.round(box.width), height: Math.round(box.height) }
      located.push({ number, label, x: shifted("x"), y: shifted("y"), ...size })
    }
  }
  return located.sort((a, b) => a.number - b.number)
}

/** A picture of the page from the top of its viewport down, with the stops that lie in it. */
export async function drawTabOrder(tab: Tab, stops: ReadonlyArray<TabStop>): Promise<DrawnOrder> {
  const { cssLayoutViewport: view, cssContentSize } = await tab.session.send("Page.getLayoutMetrics")
  const width = view.clientWidth
  const height = Math.floor(Math.min(cssContentSize.height - view.pageY, TALLEST))
  const drawn = (await locate(tab, stops)).filter(({ x, y }) => x < width && y < height).slice(0, MOST_DRAWN)
  const clip = await cropTo(tab, { x: view.pageX, y: view.pageY, width, height })
  const options = { format: "jpeg", quality: 70, clip, captureBeyondViewport: height > view.clientHeight } as const
  const { data } = await masked(tab, () => tab.session.send("Page.captureScreenshot", options))
  return { picture: Buffer.from(data, "base64"), width, height, total: stops.length, stops: drawn }
}
