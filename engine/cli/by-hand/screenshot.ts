import path from "node:path"
import type { ElementRef } from "../../../schemas/frame.ts"
import type { Box } from "../../../schemas/results.ts"
import { locate } from "../../../schemas/target.ts"
import { messageOf } from "../../errors.ts"
import { masked } from "../../secrets/masking.ts"
import { boxOf } from "../../visit/exhibit.ts"
import type { Seat } from "../../visit/seat.ts"

const TYPES: Readonly<Record<string, "png" | "jpeg">> = { ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg" }

export function pictureTypeOf(file: string): "png" | "jpeg" {
  const type = TYPES[path.extname(file).toLowerCase()]
  if (!type) throw new Error(`${file} cannot be a screenshot. Give a name that ends in .png or .jpg.`)
  return type
}

/** Scrolls the element into view, and gives its box there. */
export function boxInView({ tab }: Seat, element: ElementRef): Promise<Box> {
  const document = tab.documents.get(element.frame)
  if (!document) throw new Error("The element's frame has left the page.")
  return boxOf(document, element)
}

/** The whole page, or the element that a selector or a reference names. `file` decides the format. */
export async function screenshotOf(seat: Seat, file: string, element?: string | ElementRef): Promise<Uint8Array> {
  const { tab } = seat
  const page = tab.lend()
  const options = { type: pictureTypeOf(file), caret: "initial" } as const
  if (element === undefined) return masked(tab, () => page.screenshot({ ...options, fullPage: true }))
  if (typeof element === "string") {
    const matches = await locate(page, element)
    const count = await matches.count().catch((cause: unknown) => {
      throw new Error(`"${element}" is not a valid selector: ${messageOf(cause)}`, { cause })
    })
    if (count === 0) throw new Error(`"${element}" matches nothing visible, so no screenshot was taken.`)
    return masked(tab, () => matches.first().screenshot(options))
  }
  const box = await boxInView(seat, element)
  const scrolled = await seat.frame.evaluate(({ window }) => ({ x: window.scrollX, y: window.scrollY }))
  const clip = { ...box, x: box.x + scrolled.x, y: box.y + scrolled.y }
  return masked(tab, () => page.screenshot({ ...options, fullPage: true, clip }))
}
