import { queryRoots, rootsOf } from "../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../schemas/frame.ts"
import type { Announcement, Phrase } from "../../../schemas/reading.ts"
import { Ear, type Said } from "./ear.ts"
import { isExposed, nativeModalIn } from "../../../schemas/scene/exposure.ts"
import { Reading } from "./reading.ts"

export { activate, pointOfRegard, takesText } from "./hand.ts"

// What the step calls in each document. Frames are left to the caller, since one of another origin is out of reach here.

export interface ChildFrame {
  readonly owner: ElementRef
  readonly address: string
}

export interface DocumentRead {
  readonly phrases: ReadonlyArray<Phrase & { readonly element?: ElementRef }>
  /** `at` is the phrase after which the frame is read. */
  readonly frames: ReadonlyArray<ChildFrame & { readonly at: number }>
}

const readings = new WeakMap<Document, Reading>()

const childFrame = (scope: PageScope, owner: Element): ChildFrame => ({
  owner: scope.ref(owner),
  address: (owner as HTMLIFrameElement).src || (owner as HTMLObjectElement).data || "about:srcdoc",
})

const framesOf = (scope: PageScope, { spoken }: Reading): DocumentRead["frames"] =>
  spoken.flatMap(({ opensFrame, element }, at) => (opensFrame ? [{ ...childFrame(scope, element), at }] : []))

export function read(scope: PageScope, { withElements }: { withElements: boolean }): DocumentRead {
  const reading = new Reading(scope)
  readings.set(scope.document, reading)
  return {
    phrases: reading.spoken.map(({ phrase, element }) =>
      withElements ? { ...phrase, element: scope.ref(element) } : phrase,
    ),
    frames: framesOf(scope, reading),
  }
}

/** Answers for those of `elements` that are in this document, each with its place in the list. */
export function announce(
  scope: PageScope,
  { elements, isDisturbed }: { elements: ReadonlyArray<ElementRef>; isDisturbed: boolean },
): { announcements: Array<[number, Announcement | null]>; frames: ReadonlyArray<ChildFrame> } {
  const reading = (isDisturbed ? undefined : readings.get(scope.document)) ?? new Reading(scope)
  const { frame } = scope.ref(scope.document.documentElement)
  const announcements = elements.flatMap((ref, index): Array<[number, Announcement | null]> =>
    ref.frame === frame ? [[index, reading.announcementOf(scope.element(ref))]] : [],
  )
  return { announcements, frames: framesOf(scope, reading) }
}

/** The ear that this copy of the script made last. It may outlive its document, and hold that page's last words. */
let latest: { readonly session: string; readonly ear: Ear } | undefined

/**
 * What the document has said since the last call of this session. The first call starts listening. An ear is asked by
 * an event, since a page with closed shadow roots is reached through a new copy of this script after each action.
 */
export function hear(
  scope: PageScope,
  { session, isLast }: { session: string; isLast: boolean },
): { said: Array<Said>; frames: Array<ChildFrame> } {
  const { document, window } = scope
  const [question, answer, end] = [`${session}:question`, `${session}:answer`, `${session}:end`]
  const said = latest?.session === session ? latest.ear.take() : []
  const ask = (): boolean => !document.dispatchEvent(new window.Event(question, { cancelable: true }))
  const onAnswer = (event: Event): void => {
    for (const each of JSON.parse((event as CustomEvent<string>).detail) as Array<Said>) said.push(each)
  }
  document.addEventListener(answer, onAnswer)
  if (!ask()) {
    const ear = new Ear(scope)
    latest = { session, ear }
    document.addEventListener(question, (event) => {
      event.preventDefault()
      ear.catchUp()
      document.dispatchEvent(new window.CustomEvent(answer, { detail: JSON.stringify(ear.take()) }))
    })
    document.addEventListener(end, () => ear.close())
    ask()
  }
  if (isLast) document.dispatchEvent(new window.Event(end))
  document.removeEventListener(answer, onAnswer)
  const roots = rootsOf(document)
  const modal = nativeModalIn(scope, roots)
  const owners = queryRoots(roots, "iframe, frame").filter((owner) => isExposed(scope, owner, modal))
  return { said, frames: owners.map((owner) => childFrame(scope, owner)) }
}
