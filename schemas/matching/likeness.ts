// How alike two components are, read from their signatures, such as `form.search button.go.large`.
// This code runs in pages too.

export interface Signature {
  readonly tag: string
  /** Its classes, id, role and name, each as in a selector. */
  readonly markers: ReadonlyArray<string>
}

export interface Anatomy {
  readonly own: Signature
  /** Nearest first. */
  readonly ancestors: ReadonlyArray<Signature>
}

export function signatureIn(text: string): Signature {
  const tag = /^[^.#[]*/.exec(text)?.[0] ?? ""
  return { tag, markers: text.slice(tag.length).match(/\[[^\]]*\]|[.#][^.#[]+/g) ?? [] }
}

export function anatomyOf(component: string): Anatomy {
  const [own = signatureIn(""), ...ancestors] = (component.match(/(?:\[[^\]]*\]|[^\s[])+/g) ?? [])
    .map(signatureIn)
    .reverse()
  return { own, ancestors }
}

export const ownPartOf = (component: string): string => component.slice(component.lastIndexOf(" ") + 1)

const sharedBy = (a: Signature, b: Signature): number => a.markers.filter((each) => b.markers.includes(each)).length

const isSame = (a: Signature, b: Signature): boolean =>
  a.tag === b.tag && a.markers.length === b.markers.length && sharedBy(a, b) === a.markers.length

/** Their classes mostly tell of the data or the page: `tr.paid` and `tr.overdue` come from one template. */
const ALWAYS_ALIKE = /^(li|tr|main)$/

/** One is a variant of the other: it has further markers, or they share half of them. */
export function isAlike(a: Signature, b: Signature): boolean {
  if (a.tag !== b.tag) return false
  const shared = sharedBy(a, b)
  const lengths = [a.markers.length, b.markers.length]
  return (
    ALWAYS_ALIKE.test(a.tag) || (shared > 0 && shared === Math.min(...lengths)) || shared * 2 >= Math.max(...lengths)
  )
}

/** The ways in which an element may have changed and still be the same one, from the surest to the least sure. */
export const CHANGES = ["none", "restyled", "wrapped", "moved"] as const
export type Change = (typeof CHANGES)[number]

export interface Specimen extends Anatomy {
  readonly trait?: string | undefined
}

function surroundingsOf({ ancestors: was }: Anatomy, { ancestors: now }: Anatomy): Change {
  const pairwise = (test: typeof isSame): boolean =>
    was.length === now.length && was.every((each, index) => test(each, now[index] as Signature))
  if (pairwise(isSame)) return "none"
  if (pairwise(isAlike)) return "restyled"
  const isAmong = ([nearest]: ReadonlyArray<Signature>, others: ReadonlyArray<Signature>): boolean =>
    nearest !== undefined && others.some((other) => isAlike(nearest, other))
  return isAmong(was, now) || isAmong(now, was) ? "wrapped" : "moved"
}

const isUnclassed = ({ markers }: Signature): boolean => !markers.some((marker) => marker.startsWith("."))

const MODIFIER = /^\.(mini|tiny|small|medium|large|big|wide|compact|primary|secondary|light|dark)$/

/** `.btn.btn-primary` may turn into `.btn.btn-danger`, but `.btn.close` does not turn into `.btn.search`. */
function isRestyled(was: Signature, now: Signature): boolean {
  const shared = was.markers.filter((marker) => now.markers.includes(marker))
  const isModifier = (marker: string): boolean =>
    MODIFIER.test(marker) || shared.some((base) => marker.startsWith(`${base}-`) || marker.startsWith(`${base}_`))
  const ownNames = ({ markers }: Signature): number =>
    markers.filter((marker) => !shared.includes(marker) && !isModifier(marker)).length
  const sharedNames = shared.filter((marker) => !MODIFIER.test(marker)).length
  return sharedNames > Math.min(ownNames(was), ownNames(now))
}

const TEXT_WRAPPER = /^(span|b|i|em|strong|small)$/

/** A fault of text is found on the innermost element, so a wrapper around the text takes the fault over. */
function wrapsTextOf(inner: Specimen, outer: Specimen): boolean {
  if (!TEXT_WRAPPER.test(inner.own.tag)) return false
  const [parent] = inner.ancestors
  if (outer.own.markers.length > 0) return parent !== undefined && isSame(parent, outer.own)
  return inner.trait !== undefined && inner.trait === outer.trait && surroundingsOf(inner, outer) === "none"
}

/** What would have turned one into the other, or undefined if they are two components. */
export function changeBetween(was: Specimen, now: Specimen): Change | undefined {
  if (was.own.tag !== now.own.tag) return wrapsTextOf(was, now) || wrapsTextOf(now, was) ? "wrapped" : undefined
  const hasTraits = was.trait !== undefined && now.trait !== undefined
  const hasSameTrait = hasTraits && was.trait === now.trait
  const fewest = Math.min(was.own.markers.length, now.own.markers.length)
  const shared = sharedBy(was.own, now.own)
  const isExtended = shared === fewest
  // An id is part of a signature only while there is no class, so a first class takes its place.
  const isVariant =
    isExtended ||
    isUnclassed(was.own) !== isUnclassed(now.own) ||
    ALWAYS_ALIKE.test(now.own.tag) ||
    (shared > 0 && isRestyled(was.own, now.own))
  if (!isExtended && (hasTraits ? !hasSameTrait : !isVariant)) return undefined

  const around = surroundingsOf(was, now)
  if (around === "moved" && hasTraits && !hasSameTrait) return undefined
  if (isSame(was.own, now.own)) return around
  if (around === "none" || around === "restyled") return "restyled"
  // In other surroundings, two buttons that share only a framework's class are two buttons.
  return (isExtended && shared > 0) || (hasSameTrait && isVariant) ? around : undefined
}
