import { chosenClasses, isGenerated, stemOf } from "./names.ts"

// Which component an element is: the same for its copies on other pages and in other rows, whatever their text,
// position, wrappers and generated names. This code runs in pages too.

export interface ElementNames {
  readonly tag: string
  readonly id: string | null
  readonly classes: ReadonlyArray<string>
  readonly role: string | null
  readonly name: string | null
}

const ANCESTORS = 2
/** Their ids are mostly anchors made from their text, which would set every copy apart. */
const ANCHORED = /^(a|h[1-6]|p|span|section|article|li|dt|dd|dl|tr|td|th|table|figure|pre|code)$/
const FIELD = /^(input|select|textarea)$/
const REGION = /^(header|footer|nav|aside|form|dialog|table)$|-/

function markersOf({ tag, id, classes, role, name }: ElementNames): string {
  const stems = chosenClasses(classes).flatMap((each) => stemOf(each) ?? [])
  const idStem = id && stems.length === 0 && !ANCHORED.test(tag) ? stemOf(id) : undefined
  const nameStem = name && FIELD.test(tag) ? stemOf(name) : undefined
  return [
    idStem && !nameStem ? `#${idStem}` : "",
    ...[...new Set(stems)].sort().map((stem) => `.${stem}`),
    role ? `[role=${role}]` : "",
    nameStem ? `[name=${nameStem}]` : "",
  ].join("")
}

const signatures = new WeakMap<ElementNames, string>()

export function signatureOf(names: ElementNames): string {
  // The classes of these two name the page, not a component.
  const signature = signatures.get(names) ?? names.tag + (/^(html|body)$/.test(names.tag) ? "" : markersOf(names))
  signatures.set(names, signature)
  return signature
}

const ROW = /^(li|tr)$/
/** As far as a row is from its element: past a cell and two wrappers. */
const ROW_DEPTH = 4

const firstWordOf = (name: string | null): string | null => name?.split(/[-_:.[]/, 1)[0] ?? null

/** Ids and field names must differ from row to row, so they end in the row's data: `remove-tea`, `amount[tea]`. */
function withoutRowData(lineage: ReadonlyArray<ElementNames>): ReadonlyArray<ElementNames> {
  const [own] = lineage
  if (!own || !lineage.slice(1, 1 + ROW_DEPTH).some(({ tag }) => ROW.test(tag))) return lineage
  return lineage.with(0, { ...own, id: firstWordOf(own.id), name: firstWordOf(own.name) })
}

/** `lineage` is the element and then its ancestors, nearest first. Ancestors with nothing to name them are wrappers. */
export function componentOf(lineage: ReadonlyArray<ElementNames>): string {
  const isNamed = (names: ElementNames, index: number): boolean =>
    index === 0 || REGION.test(names.tag) || signatureOf(names) !== names.tag
  const named = withoutRowData(lineage)
    .values()
    .filter(isNamed)
    .take(1 + ANCESTORS)
  return named.map(signatureOf).toArray().reverse().join(" ")
}

const labels = new WeakMap<ElementNames, string>()

/** How an element is shown in a DOM path. */
export function labelOf(names: ElementNames): string {
  const { tag, id, classes } = names
  const label =
    labels.get(names) ??
    (id && !isGenerated(id)
      ? `${tag}#${id}`
      : [tag, ...classes.filter((name) => !isGenerated(name)).slice(0, 2)].join("."))
  labels.set(names, label)
  return label
}
