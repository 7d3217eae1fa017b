import type { PageScope } from "../../../schemas/frame.ts"
import type { Box } from "../../../schemas/results.ts"

// Draws a frame of a video on a canvas that is never attached. So the page is left as it is, nothing in it can cover
// the drawing, and the browser shapes the text of every script.

export interface Shot {
  /** A JPEG of the viewport, in base64. */
  readonly picture: string
  /** The device's, which a phone fills with a wider page by zooming out. */
  readonly screenWidth: number
  /** In the viewport's CSS pixels. */
  readonly box: Box
  readonly caption: string
}

const LONGEST_SIDE = 1280
const GAP = 3
const BAND = { lines: 3, font: 22, line: 28, margin: 12 }
/** Two colours, so that the box shows on any background. */
const OUTLINES = [
  ["#fff", 8],
  ["#d6006e", 4],
] as const

/** Where the box starts along one side of the picture, and how long it is. That of a large element stays in sight. */
function span(start: number, length: number, side: number): [start: number, length: number] {
  const inside = (at: number): number => Math.min(Math.max(at, GAP), side - GAP)
  return [inside(start - GAP), inside(start + length + GAP) - inside(start - GAP)]
}

function linesOf(pen: CanvasRenderingContext2D, text: string, width: number): Array<string> {
  const fits = (line: string): boolean => pen.measureText(line).width <= width
  const lines = [""]
  for (const { segment } of new Intl.Segmenter(undefined, { granularity: "word" }).segment(text)) {
    const line = lines.pop() as string
    if (line === "" || fits(line + segment)) lines.push(line + segment)
    else if (lines.length === BAND.lines - 1) return [...lines, `${line}…`]
    else lines.push(line, segment.trimStart())
  }
  return lines
}

/** Gives a JPEG in base64. Its sides are even, as video codecs need. */
export async function draw(
  { window, document }: PageScope,
  { picture, screenWidth, box, caption }: Shot,
): Promise<string> {
  const bytes = Uint8Array.from(atob(picture), (character) => character.charCodeAt(0))
  const image = await createImageBitmap(new Blob([bytes]))
  const shrink = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height))
  const even = (length: number): number => 2 * Math.round((length * shrink) / 2)
  const [width, height] = [even(image.width), even(image.height)]
  const canvas = document.createElement("canvas")
  Object.assign(canvas, { width, height: height + BAND.lines * BAND.line + 2 * BAND.margin })
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D
  pen.drawImage(image, 0, 0, width, height)
  image.close()

  const { offsetLeft, offsetTop, scale: zoom } = window.visualViewport as VisualViewport
  const scale = (zoom * width) / screenWidth
  const [x, boxWidth] = span((box.x - offsetLeft) * scale, box.width * scale, width)
  const [y, boxHeight] = span((box.y - offsetTop) * scale, box.height * scale, height)
  for (const [strokeStyle, lineWidth] of OUTLINES) {
    Object.assign(pen, { strokeStyle, lineWidth })
    pen.strokeRect(x, y, boxWidth, boxHeight)
  }

  pen.fillStyle = "#111"
  pen.fillRect(0, height, width, canvas.height - height)
  Object.assign(pen, { fillStyle: "#fff", font: `${BAND.font}px sans-serif`, textBaseline: "top" })
  const room = width - 2 * BAND.margin
  for (const [index, line] of linesOf(pen, caption, room).entries())
    pen.fillText(line, BAND.margin, height + BAND.margin + index * BAND.line, room)
  return canvas.toDataURL("image/jpeg", 0.9).replace(/^[^,]*,/, "")
}
