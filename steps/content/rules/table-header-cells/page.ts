import { attribute, matches } from "../../../../schemas/dom.ts"
import type { Facts } from "../../page/facts.ts"
import { flat, quoted } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"
import { cellsOf, HEADER, TABLE, type Cell } from "./grid.ts"

const MESSAGE = /^(nothing|loading)\b|\p{L} \p{L}|[\p{sc=Han}\p{sc=Hiragana}]{2}/iu

const range = (start: number, length: number): Array<number> => Array.from({ length }, (_, index) => start + index)

function tally(indexes: Iterable<number>): Map<number, number> {
  const counts = new Map<number, number>()
  for (const index of indexes) counts.set(index, (counts.get(index) ?? 0) + 1)
  return counts
}

const namedBy = ({ element }: Cell): Array<string> => attribute(element, "headers")?.match(/\S+/g) ?? []

/**
 * It is more lenient than HTML, which looks only up and to the left: a header has cells if any share its column, or its
 * row. So headers that are repeated at the foot of a table pass.
 */
function idleHeadersAmong(cells: ReadonlyArray<Cell>): Array<Element> {
  const named = new Set(cells.flatMap(namedBy))
  const open = cells.filter((cell) => namedBy(cell).length === 0)
  const inColumn = tally(open.flatMap(({ column, columns }) => range(column, columns)))
  const inRow = tally(open.flatMap(({ row, rows }) => range(row, rows)))
  const dataRows = new Set(cells.flatMap(({ isHeader, row, rows }) => (isHeader ? [] : range(row, rows))))

  function hasCells(header: Cell): boolean {
    const { element, row, rows, column, columns } = header
    if (named.has(element.id) || matches(element, "[scope$=group i]")) return true
    const itself = namedBy(header).length === 0 ? 1 : 0
    const headsColumn = range(column, columns).some((index) => (inColumn.get(index) ?? 0) > itself)
    const headsRow = range(row, rows).some((index) => (inRow.get(index) ?? 0) > itself)
    if (matches(element, "[scope=col i], [role~=columnheader]")) return headsColumn
    if (matches(element, "[scope=row i], [role~=rowheader]")) return headsRow || columns > 1
    return headsColumn || (headsRow && dataRows.has(row))
  }
  return cells.filter((cell) => cell.isHeader && !hasCells(cell)).map(({ element }) => element)
}

/** Undefined where it cannot be told: the table is still empty, or shows only some of its columns. */
function idleHeadersOf(table: Element, facts: Facts): Array<Element> | undefined {
  const cells = cellsOf(table, facts)
  if (cells.every(({ isHeader }) => isHeader) || matches(table, "[aria-colcount], [aria-busy=true i]")) return undefined
  // A single cell below the headers is a message, such as "No results".
  const data = cells.filter(({ isHeader }) => !isHeader)
  if (data.length === 1 && MESSAGE.test(flat(data[0]?.element.textContent))) return undefined
  return idleHeadersAmong(cells).filter((th) => flat(th.textContent) && facts.isExposed(th) && facts.isVisible(th))
}

interface Target {
  readonly idle?: Element
}

export default {
  appliesTo: (facts) =>
    facts
      .all(TABLE)
      .filter((table) => table.querySelector(HEADER) && /^(table|grid|treegrid)$/.test(facts.roleOf(table)))
      .flatMap((table): Array<Target> => [{}, ...(idleHeadersOf(table, facts) ?? []).map((idle) => ({ idle }))]),
  expects: ({ idle }) =>
    idle && { kind: "violation", element: idle, message: `No cell has the header ${quoted(flat(idle.textContent))}.` },
  acquits(table, facts) {
    const idle = idleHeadersOf(table, facts)
    if (!idle) return undefined
    return idle.length === 0
      ? "Each header has cells."
      : "Each header without cells is a violation, reported as content/table-header-cells."
  },
} satisfies PageRule<Target>
