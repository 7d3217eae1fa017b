import type { Colour } from "./colour.ts"

const known = new Map<string, Colour>()

/** A computed colour is `rgb()`, or keeps the space that it was written in. A canvas converts that as the screen does. */
function convert(css: string): Colour {
  if (css.startsWith("rgb")) {
    const [red = 0, green = 0, blue = 0, alpha = 1] = (css.match(/[\d.]+/g) ?? []).map(Number)
    return { rgb: [red, green, blue], alpha }
  }
  const [, opaque = css, alpha = "1"] = /^(.*) \/ ([\d.e-]+)\)$/.exec(css) ?? []
  const canvas = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D
  canvas.fillStyle = opaque === css ? css : `${opaque})`
  canvas.fillRect(0, 0, 1, 1)
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data
  return { rgb: [red, green, blue], alpha: Number(alpha) }
}

export function colourOf(css: string): Colour {
  const colour = known.get(css) ?? convert(css)
  known.set(css, colour)
  return colour
}
