import type { ElementRef } from "../../schemas/frame.ts"
import type { Box, Evidence } from "../../schemas/results.ts"
import type { FrameDocument } from "../browser/documents.ts"
import type { Tab } from "../browser/tab.ts"
import type { Recipe } from "../recipe/recipe.ts"
import { elements, ownersOf, type Sighting } from "./describe.ts"
import { capture } from "./picture.ts"
import type { Exhibit, StoredFile } from "./task.ts"

// A closer look at one occurrence of a defect.

/** In CSS pixels: enough around an element to recognise the place. */
const CROP = { margin: 48, width: 480, height: 200, tallest: 520 }
const IMAGE_TYPES = /^image\/(png|jpeg|gif|webp|avif|svg)/
const LARGEST_IMAGE = 5_000_000

async function nodeOf(tab: Tab, document: FrameDocument, ref: ElementRef): Promise<Evidence["node"]> {
  const { backendNodeId } = await (await document.world).identify(ref.index)
  const { nodes } = await tab.session.send("Accessibility.getPartialAXTree", { backendNodeId, fetchRelatives: false })
  const [node] = nodes
  if (!node) return undefined
  const properties = (node.properties ?? []).filter(({ value }) => value.value !== undefined && value.value !== false)
  return {
    role: String(node.role?.value ?? ""),
    name: String(node.name?.value ?? "").slice(0, 300),
    ignored: node.ignored,
    properties: Object.fromEntries(properties.map(({ name, value }) => [name, String(value.value).slice(0, 200)])),
  }
}

/** The element's box in the top viewport, once it has been scrolled into view. */
export async function boxOf(document: FrameDocument, ref: ElementRef): Promise<Box> {
  const box = { ...(await document.call(elements, "bringIntoView", ref)) }
  for (const { document: around, owner } of ownersOf(document)) {
    const origin = await around.call(elements, "originOf", owner)
    box.x += origin.x
    box.y += origin.y
  }
  return box
}

/** A stretch of at least `least` around a part of a line, within the line. */
function stretch(
  start: number,
  length: number,
  least: number,
  most: number,
  line: number,
): [start: number, length: number] {
  const size = Math.round(Math.min(Math.max(length + 2 * CROP.margin, least), most, line))
  const from = Math.min(start + length / 2 - size / 2, start - CROP.margin)
  return [Math.round(Math.max(0, Math.min(from, line - size))), size]
}

async function screenshotOf(
  tab: Tab,
  document: FrameDocument,
  ref: ElementRef,
  name: string,
): Promise<[Evidence["screenshot"], StoredFile]> {
  const box = await boxOf(document, ref)
  const { cssVisualViewport: view } = await tab.session.send("Page.getLayoutMetrics")
  const [left, top] = [box.x - view.offsetX, box.y - view.offsetY]
  const [x, width] = stretch(left, box.width, CROP.width, Infinity, view.clientWidth)
  const [y, height] = stretch(top, box.height, CROP.height, CROP.tallest, view.clientHeight)
  const bytes = await capture(tab, { x: x + view.pageX, y: y + view.pageY, width, height })
  const element = {
    x: Math.round(left - x),
    y: Math.round(top - y),
    width: Math.round(box.width),
    height: Math.round(box.height),
  }
  return [
    { file: name, width, height, element },
    { name, bytes },
  ]
}

/** From the browser's own copy, so that the site gets no further request. */
async function imageOf(
  tab: Tab,
  document: FrameDocument,
  ref: ElementRef,
  stem: string,
): Promise<[Evidence["image"], StoredFile] | undefined> {
  const url = await document.call(elements, "imageOf", ref)
  const type = url === undefined ? undefined : IMAGE_TYPES.exec(await tab.documents.typeOfResource(document, url))?.[1]
  if (url === undefined || type === undefined) return undefined
  const { content, base64Encoded } = await tab.session.send("Page.getResourceContent", { frameId: document.id, url })
  const bytes = Buffer.from(content, base64Encoded ? "base64" : "utf8")
  const name = `${stem}-image.${type}`
  return bytes.length > LARGEST_IMAGE
    ? undefined
    : [
        { file: name, url: url.slice(0, 500) },
        { name, bytes },
      ]
}

/** It leaves the page scrolled: see `scrollBack`. */
export async function exhibit(
  tab: Tab,
  defect: string,
  view: string,
  sighting: Sighting,
  wanted: Recipe["evidence"],
): Promise<Exhibit> {
  const { document, ref, selector } = sighting
  if (!ref) return { defect, evidence: { view, selector }, files: [] }
  const stem = `evidence/${defect}`
  const [node, screenshot, image] = await Promise.all([
    nodeOf(tab, document, ref),
    wanted.screenshots ? screenshotOf(tab, document, ref, `${stem}.jpg`) : undefined,
    wanted.images ? imageOf(tab, document, ref, stem).catch(() => undefined) : undefined,
  ])
  const files = [screenshot?.[1], image?.[1]].filter((file) => file !== undefined)
  return { defect, evidence: { view, selector, node, screenshot: screenshot?.[0], image: image?.[0] }, files }
}

export async function scrollBack(sightings: ReadonlyArray<Sighting>): Promise<void> {
  for (const document of new Set(sightings.map((each) => each.document))) await document.call(elements, "scrollBack")
}
