import { ancestryOf, matches, parentOf, read } from "../../../schemas/dom.ts"
import type { ElementRef, PageScope } from "../../../schemas/frame.ts"
import { recording } from "./recording.ts"
import { isFixed, isInert } from "./scene.ts"
import { around, controlOf, DIALOG, isInOrder, kindOf, labelOf, type Control } from "./stops.ts"

// What the walk asks about its stops.

type Refs = ReadonlyArray<ElementRef>

export const labelsOf = (scope: PageScope, stops: Refs): Array<string> =>
  stops.map(scope.element).map((stop) => labelOf(stop) || `<${read(stop, "localName")}>`)

export const controlsOf = (scope: PageScope, stops: Refs): Array<Control> => stops.map(scope.element).map(controlOf)

/** For each stop, whether a script could treat it otherwise than the stops before it. */
export function areDistinct(scope: PageScope, stops: Refs): Array<boolean> {
  const { key, focus } = recording(scope).scene.handlers
  const { documentElement, body } = scope.document
  const own = new Set([...key, ...focus].filter((each) => each !== documentElement && each !== body))
  const kinds = new Set<string>()
  return stops.map(scope.element).map((stop) => {
    const listener = own.size > 0 ? ancestryOf(stop).find((outer) => own.has(outer)) : undefined
    const kind = [stop, parentOf(stop) ?? stop, listener ?? stop].map(kindOf).join()
    const isFirst = !kinds.has(kind)
    kinds.add(kind)
    return isFirst || listener === stop || !matches(stop, "a[href]")
  })
}

/** The next stop past a loop that holds `last`. There is none where the loop is an overlay's, which is meant to hold. */
export function stopBeyond(scope: PageScope, { last, seen }: { last: ElementRef; seen: Refs }): ElementRef | undefined {
  const { scene } = recording(scope)
  const from = scope.element(last)
  if (around(from, DIALOG) ?? isFixed(scope, from)) return undefined
  const visited = new Set(seen.map(scope.element))
  const at = scene.candidates.indexOf(from) + 1
  const next = [...scene.candidates.slice(at), ...scene.candidates.slice(0, at)].find(
    (each) => !visited.has(each) && isInOrder(each) && !isInert(scene, each),
  )
  return next && scope.ref(next)
}

/** How many changes the page's scripts have made. */
export const changesSoFar = (scope: PageScope): number => recording(scope).changes

export const hasFocus = ({ document }: PageScope): boolean => document.hasFocus()
