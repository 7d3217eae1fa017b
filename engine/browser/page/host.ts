import type { PageScope } from "../../../schemas/frame.ts"
import type { StorageItems } from "../../../schemas/login.ts"
import { componentOf } from "../../defects/component.ts"
import { stemOf } from "../../defects/names.ts"
import { ask, HANDLES, type Gesture } from "../tracker/protocol.ts"
import { lineageMaker } from "./lineage.ts"
import { selectorMaker } from "./selector.ts"

// The first thing loaded into an isolated world: it keeps the scripts, and the elements that they refer to.

type Script = Record<string, (scope: PageScope, argument: unknown) => unknown>

// Timers never fire in a frame sandboxed without scripts, where axe's zero-delay ones would hang it. As microtasks they
// also keep the page from changing in the middle of a scan. This world's globals are not the page's.
const later = setTimeout
globalThis.setTimeout = ((callback: () => void, delay?: number) =>
  delay ? later(callback, delay) : void Promise.resolve().then(callback)) as typeof setTimeout

const scripts: Array<Script> = []
let target = globalThis as PageScope["window"]
let elements: Array<Element> = []
let indexes = new Map<Element, number>()

function indexOf(element: Element): number {
  const known = indexes.get(element)
  if (known !== undefined) return known
  indexes.set(element, elements.length)
  return elements.push(element) - 1
}

export function element(index: number): Element {
  const found = elements[index]
  if (!found) throw new Error("The element belongs to a page that is gone.")
  return found
}

export function define(index: number, script: Script): void {
  scripts[index] = script
}

function handlers(): ReturnType<PageScope["handlers"]> {
  const none = (): Set<Element> => new Set()
  const found = { click: none(), hover: none(), key: none(), focus: none() }
  const note = (event: Event): void =>
    void found[(event as CustomEvent<Gesture>).detail]?.add(event.composedPath()[0] as Element)
  target.addEventListener(HANDLES, note, true)
  ask(target, "handlers")
  target.removeEventListener(HANDLES, note, true)
  return found
}

export async function call(
  frame: string,
  script: number,
  name: string,
  argument?: string,
): Promise<string | undefined> {
  const lineageOf = lineageMaker()
  const scope: PageScope = {
    window: target,
    document: target.document,
    ref: (each) => ({ frame, index: indexOf(each) }),
    element: (ref) => element(ref.index),
    internals: (each) => ask(each, "internals"),
    handlers,
    newTimers: () => ask(target, "newTimers") ?? [],
    textPeriod: () => ask(target, "textPeriod") ?? undefined,
    selector: selectorMaker(),
    component: (each) => componentOf(lineageOf(each)),
    stem: stemOf,
  }
  const pageFunction = scripts[script]?.[name]
  if (!pageFunction) throw new Error(`The script has no function "${name}".`)
  return JSON.stringify(await pageFunction(scope, argument === undefined ? undefined : JSON.parse(argument)))
}

/** Makes a closed shadow root look open, in this world alone. */
export function reveal(root: ShadowRoot): void {
  Object.defineProperty(root.host, "shadowRoot", { value: root, configurable: true })
  for (const slot of root.querySelectorAll("slot")) {
    for (const node of slot.assignedNodes())
      Object.defineProperty(node, "assignedSlot", { value: slot, configurable: true })
  }
}

// The rest serves the keeper: the long-lived page whose world audits the documents of a tab that it has opened.

function forgetElements(): void {
  elements = []
  indexes = new Map()
}

export function openTab(): void {
  forgetElements()
  target = open("about:blank") as PageScope["window"]
  target.opener = null
}

/** False once the tab shows another origin, or a page whose opener policy has cut the link. */
export function reachesTab(): boolean {
  try {
    return !target.closed && target.document !== undefined
  } catch {
    return false
  }
}

export function leavePage(): void {
  forgetElements()
  target.location.replace("about:blank")
}

export function resetStorage(local: StorageItems, session: StorageItems): void {
  const fill = (storage: Storage, items: StorageItems): void => {
    storage.clear()
    for (const { name, value } of items) storage.setItem(name, value)
  }
  target.name = ""
  fill(target.localStorage, local)
  fill(target.sessionStorage, session)
}
