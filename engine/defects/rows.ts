import type { Row } from "../../schemas/results.ts"

/** A row as a page tells of it, whose numbers mean something only within its frame. */
export interface FramedRow extends Row {
  readonly frame: string
  /** For a loose row: the tags between it and the element. Only rows that agree in this are of one list. */
  readonly via?: string
}

const listOf = ({ frame, list, via = "" }: FramedRow): string => `${frame} ${list} ${via}`

/**
 * Of the rows around one rule's findings in a view, keeps those of lists in which more than one row holds a finding.
 * They are numbered in the order of the findings, so that the same page gives the same numbers.
 */
export function repeatedRows(chains: ReadonlyArray<ReadonlyArray<FramedRow>>): Array<Array<Row>> {
  const lists = new Map<string, { list: number; rows: Map<number, number> }>()
  let repeated = 0
  for (const each of chains.flat()) {
    const known = lists.get(listOf(each)) ?? { list: 0, rows: new Map<number, number>() }
    lists.set(listOf(each), known)
    if (!known.rows.has(each.row)) known.rows.set(each.row, known.rows.size + 1)
    if (known.rows.size > 1) known.list ||= ++repeated
  }
  return chains.map((chain) =>
    chain.flatMap((each) => {
      const { list, rows } = lists.get(listOf(each)) ?? {}
      return list ? [{ list, row: rows?.get(each.row) ?? 0, ...(each.loose && { loose: true }) }] : []
    }),
  )
}
