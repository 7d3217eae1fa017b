import type { FrameLocator, Locator, Page } from "playwright"
import type { OptionsOf } from "./options.ts"
import { ROLES } from "./roles.ts"

// How a recipe names an element, and how that element is found.

/** For options that name an element beside other things, as `type` does. Spread `oneWayToName` beside them. */
export const targetProperties = {
  selector: { type: "string", minLength: 1, description: "CSS. ` >>> ` steps into a frame or a shadow root." },
  role: { type: "string", enum: ROLES, description: "The element's ARIA role." },
  name: { type: "string", minLength: 1, description: "With `role`: its accessible name, or some words of it." },
  label: {
    type: "string",
    minLength: 1,
    description: "Its label, or some words of it; failing that, its placeholder.",
  },
} as const

export const oneWayToName = {
  oneOf: [{ required: ["selector"] }, { required: ["role"] }, { required: ["label"] }],
  dependencies: { name: ["role"] },
} as const

const mapShape = { type: "object", properties: targetProperties, additionalProperties: false } as const

export const targetMapSchema = { ...mapShape, ...oneWayToName } as const
export const targetSchema = { anyOf: [targetProperties.selector, targetMapSchema] } as const

export type TargetMap = OptionsOf<typeof mapShape>
export type Target = string | TargetMap

export interface LocateOptions {
  readonly includeHidden?: boolean
  /** CSS for the kind of element that is wanted. A match of another kind stands for those inside it. */
  readonly kind?: string
}

type Root = Pick<FrameLocator, "locator" | "getByRole" | "getByLabel" | "getByPlaceholder">

const INTO = " >>> "

const asMap = (target: Target): TargetMap => (typeof target === "string" ? { selector: target } : target)

/** A pattern's source for text that a person would call the same, however it is spaced. */
const spelling = (text: string): string =>
  text
    .trim()
    .replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")
    .replace(/\s+/g, "\\s+")

/** Finds whole words in any letter case, so that "paid" is not found in "Unpaid". */
export function wordsPattern(text: string): RegExp {
  const boundary = (edge: RegExp): string => (edge.test(text.trim()) ? "\\b" : "")
  return new RegExp(boundary(/^\w/) + spelling(text) + boundary(/\w$/), "i")
}

/** From the strictest to the loosest. The second forgives letter case, and the colon or star of a label. */
const readingsOf = (name: string): Array<string | RegExp> => [
  name,
  new RegExp(`^[\\s*]*${spelling(name)}[\\s:*]*$`, "i"),
  wordsPattern(name),
]

/** Only the page can tell whether ` >>> ` leads into a frame or a shadow root. */
async function bySelector(page: Page, selector: string): Promise<Locator> {
  const [first = "", ...inner] = selector.split(INTO)
  let found = page.locator(first)
  for (const part of inner) {
    const frames = found.and(page.locator("iframe, frame"))
    if ((await frames.count()) > 0) found = frames.first().contentFrame().locator(part)
    else {
      // Playwright's CSS also matches the host's own children. XPath does not leave a shadow tree, so it tells them apart.
      const inTree = { hasNot: page.locator("xpath=ancestor::html") }
      found = found.locator(part.replace(/^:host\b/, ":scope")).filter(inTree)
    }
  }
  return found
}

function byName(root: Root, { role, name, label = "" }: TargetMap, includeHidden: boolean): Array<Locator> {
  if (role === undefined) {
    const labelled = readingsOf(label).map((reading) => root.getByLabel(reading, { exact: true }))
    return [...labelled, root.getByPlaceholder(wordsPattern(label))]
  }
  const readings = name === undefined ? [undefined] : readingsOf(name)
  return readings.map((reading) => root.getByRole(role, { name: reading, exact: true, includeHidden }))
}

/**
 * The visible elements that a target names now: act on the first, and ask again while there is none. The strictest
 * reading of a name that fits any element holds, and the page's own elements go before those in its frames.
 */
export async function locate(page: Page, target: Target, options: LocateOptions = {}): Promise<Locator> {
  const { includeHidden = false, kind } = options
  const map = asMap(target)
  const narrow = (all: Locator): Locator => {
    const ofKind = kind === undefined ? all : all.and(all.page().locator(kind)).or(all.locator(kind))
    return includeHidden ? ofKind : ofKind.visible()
  }
  if (map.selector !== undefined) return narrow(await bySelector(page, map.selector))

  const frames = (await page.locator("iframe, frame").visible().all()).map((owner) => owner.contentFrame())
  const candidates = [page, ...frames].flatMap((root) => byName(root, map, includeHidden)).map(narrow)
  for (const candidate of candidates) if ((await candidate.count()) > 0) return candidate
  return candidates[0] as Locator
}

/** As a message names it: `"#go"`, `the button "Go"` or `the field labelled "Email"`. */
export function describeTarget(target: Target): string {
  const { selector, role, name, label } = asMap(target)
  if (selector !== undefined) return `"${selector}"`
  if (role === undefined) return `the field labelled "${label}"`
  return name === undefined ? `an element with the role ${role}` : `the ${role} "${name}"`
}
