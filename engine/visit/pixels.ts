import type { Pixels } from "../../schemas/pixels.ts"
import type { Box } from "../../schemas/results.ts"
import type { Tab } from "../browser/tab.ts"
import { cropTo } from "./picture.ts"

/** The whole pixels that a stretch touches, within a line. */
function overlap(start: number, length: number, lineStart: number, lineLength: number): [number, number] {
  const from = Math.max(Math.floor(start), Math.ceil(lineStart))
  const to = Math.min(Math.ceil(start + length), Math.floor(lineStart + lineLength))
  return [from, to - from]
}

/** Secrets are not masked: these pixels are for measuring, and are never stored. */
export async function pixelsOf(tab: Tab, clip?: Box): Promise<Pixels> {
  const { cssVisualViewport: view } = await tab.session.send("Page.getLayoutMetrics")
  const screen = { x: view.offsetX, y: view.offsetY, width: view.clientWidth, height: view.clientHeight }
  const wanted = clip ?? screen
  const [x, width] = overlap(wanted.x, wanted.width, screen.x, screen.width)
  const [y, height] = overlap(wanted.y, wanted.height, screen.y, screen.height)
  if (width <= 0 || height <= 0) return { x, y, width: 0, height: 0, scale: 1, data: new Uint8Array() }
  const inDocument = { x: x - view.offsetX + view.pageX, y: y - view.offsetY + view.pageY, width, height }
  const options = { format: "png", clip: await cropTo(tab, inDocument), optimizeForSpeed: true } as const
  const [{ PNG }, { data }] = await Promise.all([import("pngjs"), tab.session.send("Page.captureScreenshot", options)])
  const image = PNG.sync.read(Buffer.from(data, "base64"), { checkCRC: false })
  return { x, y, width: image.width, height: image.height, scale: image.width / width, data: image.data }
}
