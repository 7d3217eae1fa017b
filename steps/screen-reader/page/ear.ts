import {
  ancestryOf,
  focusedIn,
  isElement,
  matches,
  queryRoots,
  rootsOf,
  shadowOf,
  type Root,
} from "../../../schemas/dom.ts"
import type { PageScope } from "../../../schemas/frame.ts"
import { LiveRegions } from "./live-regions.ts"
import { watchPasswords } from "../../../schemas/scene/passwords.ts"
import { Reading } from "./reading.ts"

export interface Said {
  readonly text: string
  /** Milliseconds since 1970, which orders what several frames have said. */
  readonly time: number
}

const DIALOGS = "dialog, [role~=dialog], [role~=alertdialog]"

const bringsShadow = (node: Node): boolean =>
  isElement(node) && [node, ...Element.prototype.querySelectorAll.call(node, "*")].some(shadowOf)

/** Listens to one document until it is closed: to its live regions, and to where its focus goes. */
export class Ear {
  readonly #scope: PageScope
  readonly #regions: LiveRegions
  readonly #observer: MutationObserver
  readonly #said: Array<Said> = []
  readonly #passwords: Set<HTMLInputElement>
  #roots: Array<Root> = []
  #focus: { element: Element; phrase: string | undefined; dialog: Element | undefined } | undefined

  constructor(scope: PageScope) {
    this.#scope = scope
    this.#regions = new LiveRegions(scope)
    this.#passwords = watchPasswords(scope)
    this.#observer = new scope.window.MutationObserver((records) => {
      for (const { attributeName, oldValue, target } of records)
        if (attributeName === "type" && oldValue?.toLowerCase() === "password")
          this.#passwords.add(target as HTMLInputElement)
      if (records.some(({ addedNodes }) => [...addedNodes].some(bringsShadow))) this.#attend()
      this.#hearRegions()
    })
  }

  #attend(): void {
    this.#roots = rootsOf(this.#scope.document)
    for (const field of queryRoots(this.#roots, "input[type=password i]"))
      this.#passwords.add(field as HTMLInputElement)
    for (const root of this.#roots) {
      this.#observer.observe(root, { subtree: true, childList: true, characterData: true, attributeOldValue: true })
      root.addEventListener("focusin", this.#onFocus, true)
    }
  }

  // The script that moved the focus may not have finished with the page.
  readonly #onFocus = (): void => queueMicrotask(() => this.#hearFocus())

  #say(text: string): void {
    this.#said.push({ text, time: performance.timeOrigin + performance.now() })
  }

  #hearRegions(): void {
    for (const text of this.#regions.changes(this.#roots)) this.#say(text)
  }

  /** The focused element is spoken when the focus comes to it, and again when its state has changed. */
  #hearFocus(): void {
    const element = focusedIn(this.#scope.document)
    const last = this.#focus
    this.#focus = undefined
    // A frame has an ear of its own.
    if (!element || matches(element, "html, body, iframe, frame")) return
    const reading = new Reading(this.#scope)
    const phrase = reading.announcementOf(element)?.phrase
    const dialog = ancestryOf(element).find((each) => matches(each, DIALOGS))
    this.#focus = { element, phrase, dialog }
    const entered = dialog && dialog !== element && dialog !== last?.dialog && reading.announcementOf(dialog)
    if (entered) this.#say(`focus: ${entered.phrase}`)
    if (phrase && (element !== last?.element || phrase !== last.phrase)) this.#say(`focus: ${phrase}`)
  }

  /** Looks once more, for the changes that no event tells of. */
  catchUp(): void {
    this.#attend()
    this.#hearRegions()
    this.#hearFocus()
  }

  close(): void {
    this.#observer.disconnect()
    for (const root of this.#roots) root.removeEventListener("focusin", this.#onFocus, true)
  }

  /** What has been said since the last call. */
  take(): Array<Said> {
    return this.#said.splice(0)
  }
}
