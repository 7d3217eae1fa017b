import { extname } from "node:path"
import type { Box, Evidence, View } from "../../schemas/results.ts"
import type { ReporterContext } from "../../schemas/step.ts"

/** Past this many bytes of pictures the file would be slow to open, and too large to send by mail. */
const BUDGET = 16 * 1024 * 1024

/** Keeps the outline off the element's own edge, which may be the very thing at fault. */
const OUTLINE_GAP = 4

// An SVG that is shown as an image runs no script and loads nothing.
const MEDIA_TYPES: Readonly<Record<string, string>> = {
  ".avif": "image/avif",
  ".gif": "image/gif",
  ".jpeg": "image/jpeg",
  ".jpg": "image/jpeg",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".webp": "image/webp",
}

export const mediaTypeOf = (file: string): string | undefined => MEDIA_TYPES[extname(file).toLowerCase()]

export interface Pictures {
  readonly screenshot?: { readonly src: string; readonly width: number; readonly height: number; readonly outline: Box }
  readonly image?: { readonly src: string; readonly url: string }
  /** The files that the results name and the report does not hold. */
  readonly leftOut: ReadonlyArray<string>
}

function outlineOf({ element, width, height }: NonNullable<Evidence["screenshot"]>): Box {
  const clamp = (value: number, size: number): number => Math.min(Math.max(value, 2), size - 2)
  const x = clamp(element.x - OUTLINE_GAP, width)
  const y = clamp(element.y - OUTLINE_GAP, height)
  const right = clamp(element.x + element.width + OUTLINE_GAP, width)
  const bottom = clamp(element.y + element.height + OUTLINE_GAP, height)
  return { x, y, width: right - x, height: bottom - y }
}

export interface Inliner {
  picturesOf(evidence: Evidence | undefined): Pictures
  /** It has no `src` if the report does not hold the file. */
  screenshotOf(view: Pick<View, "screenshot">): { readonly file: string; readonly src: string | undefined } | undefined
}

/** Inlines pictures, in the order asked for, while they fit the budget. */
export function pictureInliner(context: ReporterContext): Inliner {
  let spent = 0
  function inline(file: string): string | undefined {
    const type = mediaTypeOf(file)
    const bytes = type && spent < BUDGET ? context.evidence(file) : undefined
    if (!bytes) return undefined
    spent += bytes.length
    return `data:${type};base64,${Buffer.from(bytes).toString("base64")}`
  }
  return picturesAt(inline)
}

/** `srcOf` gives the address of a file, or nothing if it is left out. */
export function picturesAt(srcOf: (file: string) => string | undefined): Inliner {
  return {
    picturesOf(evidence) {
      const { screenshot, image } = evidence ?? {}
      const screenshotSrc = screenshot && srcOf(screenshot.file)
      const imageSrc = image && srcOf(image.file)
      return {
        screenshot: screenshotSrc
          ? { src: screenshotSrc, width: screenshot.width, height: screenshot.height, outline: outlineOf(screenshot) }
          : undefined,
        image: imageSrc ? { src: imageSrc, url: image.url } : undefined,
        leftOut: [screenshotSrc ? undefined : screenshot, imageSrc ? undefined : image].flatMap(
          (each) => each?.file ?? [],
        ),
      }
    },
    screenshotOf: ({ screenshot: file }) => (file === undefined ? undefined : { file, src: srcOf(file) }),
  }
}
