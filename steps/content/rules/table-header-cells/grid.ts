import { attribute, matches } from "../../../../schemas/dom.ts"
import type { Facts } from "../../page/facts.ts"

// https://html.spec.whatwg.org/multipage/tables.html#forming-a-table, for tables of ARIA roles too.

export interface Cell {
  readonly element: Element
  readonly isHeader: boolean
  readonly row: number
  readonly rows: number
  readonly column: number
  readonly columns: number
}

export const HEADER = "th:not([role]), [role~=columnheader], [role~=rowheader]"
export const TABLE = "table, [role~=table], [role~=grid], [role~=treegrid]"
const CELL = `td, th, [role~=cell], [role~=gridcell], ${HEADER}`

/** The nearest descendants that match, short of any inner table. */
function partsOf(parent: Element, selector: string, facts: Facts): Array<Element> {
  return facts.scene.childrenOf(parent).flatMap((child) => {
    if (matches(child, selector)) return [child]
    return matches(child, TABLE) ? [] : partsOf(child, selector, facts)
  })
}

const MOST_COLUMNS = 1000

function numberOf(element: Element, name: string): number | undefined {
  const number = Number.parseInt(attribute(element, name) ?? attribute(element, `aria-${name}`) ?? "")
  return number >= 0 ? number : undefined
}

export function cellsOf(table: Element, facts: Facts): Array<Cell> {
  const cells: Array<Cell> = []
  const rows = partsOf(table, "tr, [role~=row]", facts)
  /** For each column, the first row that no cell from above reaches into. */
  const freeFrom: Array<number> = []
  for (const [row, rowElement] of rows.entries()) {
    let column = 0
    for (const element of partsOf(rowElement, CELL, facts)) {
      while ((freeFrom[column] ?? 0) > row) column += 1
      column = Math.min((numberOf(element, "colindex") || column + 1) - 1, MOST_COLUMNS)
      const columns = Math.min(numberOf(element, "colspan") || 1, MOST_COLUMNS)
      const height = Math.min((numberOf(element, "rowspan") ?? 1) || rows.length, rows.length - row)
      cells.push({ element, isHeader: matches(element, HEADER), row, rows: height, column, columns })
      for (const end = column + columns; column < end; column += 1) freeFrom[column] = row + height
    }
  }
  return cells
}
