import { ancestryOf, attribute, boxOf, matches } from "../../../../schemas/dom.ts"
import { isFiller, isMissingValue, isUnrendered } from "../../page/placeholder.ts"
import { quoted } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"

const EXTENSION = /\.(avif|bmp|gif|heic|jpe?g|png|svg|tiff?|webp)$/i
const SERIAL = /^((img|dsc[nf]?|pxl|dcim|gopr|shutterstock|istock|adobestock)[ _-]?\d{3,}[\d_-]*|[\da-f-]{32,36})$/i
const PLACEHOLDER = /^(alt( text)?|image (alt|description)|img|placeholder( image)?|spacer|untitled[ -]?\d*)$/i
/** These can be the whole meaning of an icon, or tell one picture of a gallery from the next. */
const KIND = /^(an? )?(image|picture|photo|graphic|pic)[ _-]?(?<number>\d*)$/i

const ICON_SIZE = 48
const CONTROL = ":any-link, button, [role=button], [role=link]"

/** A sentence may well end in a file's name. */
function isFileName(name: string, image: Element): boolean {
  if (!EXTENSION.test(name)) return SERIAL.test(name)
  return !name.includes(" ") || (attribute(image, "src") ?? "").replaceAll("%20", " ").endsWith(name)
}

const isNamedControl = (element: Element): boolean =>
  matches(element, CONTROL) && matches(element, "[aria-label], [aria-labelledby]")

export default {
  appliesTo: (facts) =>
    facts
      .all("img, input[type=image i], [role~=img], :is(svg, canvas):is([aria-label], [aria-labelledby])")
      .filter((image) => facts.isExposed(image) && facts.roleOf(image) !== "none" && facts.nameOf(image) !== ""),
  expects(image, facts) {
    const name = facts.nameOf(image)
    const kind = KIND.exec(name)
    const isFile = isFileName(name, image)
    const isPlaceholder = PLACEHOLDER.test(name) || isFiller(name) || isUnrendered(name) || isMissingValue(name)
    if (!isFile && !isPlaceholder && !kind) return undefined
    const ancestors = ancestryOf(image).slice(1)
    if (!facts.isVisible(image) || ancestors.some(isNamedControl)) return undefined
    const { width, height } = boxOf(image)
    if (kind && Math.max(width, height) <= ICON_SIZE) return undefined

    const message = `Its name, ${quoted(name)}, is ${isFile ? "a file name" : "a placeholder"}.`
    // A link to a file is well named after it.
    const mayServe = !isPlaceholder && (kind?.groups?.["number"] || ancestors.some((each) => matches(each, CONTROL)))
    if (mayServe) return { kind: "review", message: `${message} Check that it tells enough here.` }
    const isDrawn =
      matches(image, "svg, canvas") || (image.localName === "img" && (image as HTMLImageElement).naturalWidth > 0)
    return { kind: "violation", message, act: isDrawn ? ["qt1vmo"] : [] }
  },
} satisfies PageRule
