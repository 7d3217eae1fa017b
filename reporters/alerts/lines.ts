import { compile } from "css-select"
import type { Element } from "domhandler"
import { DomUtils, parseDocument } from "htmlparser2"
import type { Occurrence } from "../../schemas/results.ts"

/** Counted from 1, in UTF-16 units. `endColumn` is just past the end. */
export interface Region {
  readonly startLine: number
  readonly startColumn: number
  readonly endLine: number
  readonly endColumn: number
}

export type RegionOf = (occurrence: Pick<Occurrence, "html" | "selector">) => Region | undefined

const elementsOf = (html: string): Array<Element> =>
  DomUtils.findAll(() => true, parseDocument(html, { withStartIndices: true }).children)

const tagOf = ({ name, attribs }: Element): string => JSON.stringify([name, attribs])

function pick(candidates: ReadonlyArray<Element>, selector: string): Element | undefined {
  if (candidates.length <= 1) return candidates[0]
  try {
    return candidates.find(compile<Element, Element>(selector))
  } catch {
    // It steps into a shadow root, or is CSS that only a browser reads.
    return undefined
  }
}

/**
 * Finds an element in a file by its start tag, and among equal tags by its selector. One that a script made or changed
 * is not found. The region is the opening of the tag, such as `<button`.
 */
export function regionFinder(html: string): RegionOf {
  const elements = elementsOf(html)
  const byTag = Map.groupBy(elements, tagOf)
  const regions = new Map<Element, Region>()
  let startLine = 1
  let lineStart = 0
  let lineEnd = html.indexOf("\n")
  for (const element of elements) {
    const index = element.startIndex ?? 0
    while (lineEnd !== -1 && lineEnd < index) {
      startLine++
      lineStart = lineEnd + 1
      lineEnd = html.indexOf("\n", lineStart)
    }
    const startColumn = index - lineStart + 1
    regions.set(element, {
      startLine,
      startColumn,
      endLine: startLine,
      endColumn: startColumn + 1 + element.name.length,
    })
  }
  return (occurrence) => {
    const [seen] = elementsOf(occurrence.html)
    const element = seen && pick(byTag.get(tagOf(seen)) ?? [], occurrence.selector)
    return element && regions.get(element)
  }
}
