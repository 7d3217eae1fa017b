import { cache, type VirtualNode } from "./internals.ts"

// axe decides whether a font is one of icons by the first three texts that it meets in it, and leaves icons out of
// `color-contrast`. So before it is asked about a text, it must meet those in the same font that it was spared.

const SAMPLES = 3

type Meeting = () => unknown

/** axe empties its cache after each scan. */
const putOff = (): Map<string, Array<Meeting>> => cache.get("textsPutOff", () => new Map<string, Array<Meeting>>())

const fontOf = (node: VirtualNode): string => node.getComputedStylePropertyValue("font-family")

const samplesOf = (font: string): number =>
  cache.get<Record<string, { occurrences: number }>>("fonts", () => ({}))[font]?.occurrences ?? 0

export function putOffMeeting(node: VirtualNode, meet: Meeting): void {
  const font = fontOf(node)
  if (!putOff().get(font)?.push(meet)) putOff().set(font, [meet])
}

/** For the font of one element, or else for all. */
export function catchUp(node?: VirtualNode): void {
  for (const font of node ? [fontOf(node)] : putOff().keys()) {
    for (const meet of putOff().get(font) ?? []) if (samplesOf(font) < SAMPLES) meet()
    putOff().delete(font)
  }
}
