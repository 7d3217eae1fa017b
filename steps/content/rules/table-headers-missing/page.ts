import type { Facts } from "../../page/facts.ts"
import { flat } from "../../page/words.ts"
import type { PageRule } from "../../rule.ts"

// https://www.w3.org/WAI/WCAG22/Techniques/failures/F91

const MARKED_OR_LAYOUT = "th, [headers], [scope], [role$=header], table, form, h1, h2, h3, nav"

const textsOf = (row: HTMLTableRowElement): Array<string> => Array.from(row.cells, (cell) => flat(cell.textContent))

function isBold(cell: Element, { document, scope }: Facts): boolean {
  const walker = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT)
  while (walker.nextNode()) {
    const { nodeValue, parentElement } = walker.currentNode
    if (flat(nodeValue) && Number(scope.window.getComputedStyle(parentElement ?? cell).fontWeight) < 600) return false
  }
  return true
}

const isNumber = (text: string | undefined): boolean => /^\P{L}*\d\P{L}*$/u.test(text ?? "")

export default {
  appliesTo: (facts) =>
    facts
      .all<HTMLTableElement>("table:not([role])")
      .filter(({ rows }) => rows.length >= 3 && (rows[0]?.cells.length ?? 0) >= 2)
      .filter((table) => !table.querySelector(MARKED_OR_LAYOUT) && facts.isExposed(table) && facts.isVisible(table)),
  expects(table, facts) {
    const [first, ...body] = [...table.rows] as [HTMLTableRowElement, ...Array<HTMLTableRowElement>]
    const heads = textsOf(first)
    // The corner above row headers is often empty.
    if (heads.slice(1).includes("") || body.some(({ cells }) => cells.length !== heads.length)) return undefined
    if (first.parentElement === table.tHead)
      return { kind: "violation", message: "The cells of its <thead> are <td>, so no cell has a header." }
    // A total or a winner is set in bold too, and has its figure.
    if (!heads.some(isNumber) && isBold(first, facts) && !body.slice(0, 2).some((row) => isBold(row, facts)))
      return { kind: "violation", message: "Its first row is set in bold as headers are, but no cell is a header." }
    const rows = body.map(textsOf)
    const hasFigures = heads.some((head, column) => !isNumber(head) && rows.every((row) => isNumber(row[column])))
    if (!hasFigures && !table.caption) return undefined
    return { kind: "review", message: "It looks like a table of data, and has no header. Check whether it needs some." }
  },
} satisfies PageRule<HTMLTableElement>
