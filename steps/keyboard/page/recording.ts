import type { PageScope } from "../../../schemas/frame.ts"
import type { Scene } from "./scene.ts"

/** An attempt to take the user elsewhere. */
export type Departure = "page" | "tab" | "form"

/** What is known of one document while keys are pressed in it. */
export interface Recording {
  readonly scope: PageScope
  readonly root: Element
  readonly scene: Scene
  readonly ended: AbortController
  /** The element that had focus at first. */
  readonly start: Element | undefined
  /** Where focus rested last. */
  previous: Element | undefined
  /** Since then: the elements that got focus, whether the window lost it, and what the page tried to do. */
  touched: Array<Element>
  hasLeftWindow: boolean
  departure: Departure | undefined
  /** The elements that scripts have added or altered since then. */
  changed: Set<Element>
  /** How many changes scripts have made in all. */
  changes: number
  /** The page does not hear of lost focus. */
  isQuiet: boolean
}

// The script outlives the page, so each document starts a recording of its own.
let current: Recording | undefined

export function setRecording(next: Recording | undefined): void {
  current?.ended.abort()
  current = next
}

export function recording({ document }: PageScope): Recording {
  // `document.open` keeps the document, and drops all that listens to it.
  if (!current || current.root !== document.documentElement) throw new Error("the page was replaced by another")
  return current
}

/** A value that lasts as long as a recording, and is made when it is first asked for. */
export function perRecording<A>(make: () => A): (recording: Recording) => A {
  const values = new WeakMap<Recording, A>()
  return (key) => values.get(key) ?? (values.set(key, make()).get(key) as A)
}
