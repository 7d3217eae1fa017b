import type { Occurrence, Row } from "../results.ts"
import type { Known } from "./known.ts"
import { ownPartOf } from "./likeness.ts"

export const rowKeyOf = ({ list, row }: Row): string => `${list}.${row}`

/**
 * How many known elements each row of a view holds. It counts by the element and not by the entry, or each kind of row
 * in a list would lend the others room for a further copy.
 */
export class RowTally {
  readonly #inRow = new Map<string, number>()
  readonly #mostInList = new Map<string, number>()
  readonly #entries = new Map<number, Set<Known>>()

  add(known: Known, { rows = [] }: Occurrence): void {
    for (const row of rows) {
      const [inRow, inList] = keysOf(known, row)
      const count = (this.#inRow.get(inRow) ?? 0) + 1
      this.#inRow.set(inRow, count)
      this.#mostInList.set(inList, Math.max(count, this.#mostInList.get(inList) ?? 0))
      this.#entries.set(row.list, (this.#entries.get(row.list) ?? new Set()).add(known))
    }
  }

  /** Of the first `most` entries in a row's list, those whose element the row holds less often than a sibling does. */
  lackedBy(row: Row, most: number): Array<Known> {
    const entries = this.#entries.get(row.list)?.values().take(most).toArray() ?? []
    return entries.filter((known) => {
      const [inRow, inList] = keysOf(known, row)
      return (this.#inRow.get(inRow) ?? 0) < (this.#mostInList.get(inList) ?? 0)
    })
  }
}

function keysOf({ entry }: Known, row: Row): [inRow: string, inList: string] {
  const element = ownPartOf(entry.component)
  return [`${rowKeyOf(row)} ${element}`, `${row.list} ${element}`]
}
