import { matches, read } from "../../../../schemas/dom.ts"
import type { Facts } from "../../page/facts.ts"
import { fieldsIn } from "../../page/fields.ts"
import { addressOf, isLink, linksIn } from "../../page/links.ts"
import { isFiller, isMissingValue, isPageFile, isUnrendered } from "../../page/placeholder.ts"
import { flat, quoted } from "../../page/words.ts"
import type { Failure, PageRule } from "../../rule.ts"

interface Target extends Pick<Failure, "wcag" | "act"> {
  readonly element: Element
  /** Most often its name, and cheaper. */
  readonly hint: string
}

const isSuspect = (text: string): boolean => isFiller(text) || /^(\[object |\{\{|\$\{|<%|undefined$)/i.test(text)

const isFrame = (element: Element): boolean => matches(element, "iframe, frame")

function targetsIn(facts: Facts): Array<Target> {
  const named = (element: Element): Pick<Target, "element" | "hint"> => ({ element, hint: facts.nameOf(element) })
  const headings = facts.all("h1, h2, h3, h4, h5, h6, [role~=heading]")
  const frames = facts.all("iframe, frame").filter(facts.isExposed)
  const links = linksIn(facts).filter(({ element, hint }) => isSuspect(hint) && isLink(element, facts))
  return [
    ...headings.map((element) => ({
      element,
      hint: flat(read(element, "textContent")),
      wcag: ["2.4.6"],
      act: ["b49b2e"],
    })),
    ...fieldsIn(facts).map((field) => {
      const hasLabel = facts.scene.labelsOf(field)?.some(({ source }) => facts.isVisible(source))
      return { ...named(field), wcag: ["2.4.6"], act: hasLabel ? ["cc0f0a"] : [] }
    }),
    ...frames.map((frame) => ({ ...named(frame), wcag: ["4.1.2"], act: [] })),
    ...links.map((link) => ({ ...link, wcag: ["2.4.4"], act: ["5effbb", "aizyf1"] })),
  ]
}

/** A manual has headings and links that are named after code. */
function isTopic(element: Element, name: string): boolean {
  const place = [addressOf(element)?.href, element.id, element.parentElement?.id].join(" ")
  return matches(element, ":is(code, pre) *, :has(code)") || place.toLowerCase().includes(name.toLowerCase())
}

export default {
  appliesTo: targetsIn,
  expects({ element, hint, wcag, act }, facts) {
    if ((!isSuspect(hint) && !isFrame(element)) || !facts.isExposed(element)) return undefined
    const name = facts.nameOf(element)
    const message = `Its name, ${quoted(name)}, is a placeholder.`
    const isFrameDefault = /^(i?frame|untitled|title)[ _-]?\d*$/i.test(name) || isPageFile(name) || isMissingValue(name)
    if (isFrame(element) && isFrameDefault) return { kind: "violation", element, message, wcag, act }
    if (isTopic(element, name)) return undefined
    if (isUnrendered(name)) return { kind: "violation", element, message, wcag, act }
    // An index has entries for "null" and "NaN".
    if (!isFiller(name) && name !== "undefined") return undefined
    return { kind: "review", element, message: `Its name, ${quoted(name)}, looks like a placeholder.`, wcag, act }
  },
} satisfies PageRule<Target>
