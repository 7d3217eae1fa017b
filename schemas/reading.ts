import type { ElementRef, Frame } from "./frame.ts"
import type { OutlineEntry } from "./results.ts"
import type { OutlineKind } from "./vocabulary.ts"

// A view as a screen reader goes through it.

/** One thing that a reader says. Plain text has `text` alone. */
export interface Phrase {
  readonly text: string
  readonly role?: string
  /** It closes an element that an earlier phrase opened. */
  readonly isEnd?: boolean
  /** For what a reader can jump to. Such a phrase also has its `name`, and a heading its `level`. */
  readonly kind?: OutlineKind
  readonly name?: string
  readonly level?: number
}

/** A phrase with its element, or for text the element that holds it. */
export interface Stop extends Phrase {
  readonly element: ElementRef
  /** The document in which `element` can be used. */
  readonly frame: Frame
}

export interface Walk<Each extends Phrase = Stop> {
  /** In reading order. */
  readonly stops: ReadonlyArray<Each>
  /** What could not be read, each as a sentence. */
  readonly unread: ReadonlyArray<string>
}

export interface Announcement {
  readonly phrase: string
  /** The element says nothing by itself, and this is the phrase of the ancestor that it is read within. */
  readonly isWithin?: boolean
}

export type Direction = "forward" | "backward"

/** The place of the nearest phrase beyond `from` that is wanted. Before the first phrase, `from` is -1. */
export function seek<Each extends Phrase>(
  phrases: ReadonlyArray<Each>,
  from: number,
  direction: Direction,
  isWanted: (phrase: Each) => boolean = () => true,
): number | undefined {
  const step = direction === "forward" ? 1 : -1
  for (let at = from + step; at >= 0 && at < phrases.length; at += step) if (isWanted(phrases[at] as Each)) return at
  return undefined
}

export const outlineOf = (phrases: ReadonlyArray<Phrase>): Array<OutlineEntry> =>
  phrases.flatMap(({ kind, role = "", name = "", level }, at) =>
    kind ? [{ kind, role, name, ...(level && { level }), at }] : [],
  )
