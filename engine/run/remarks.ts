import type { Remark } from "../../schemas/results.ts"

/** Each of a run's processes may say the same. */
export const distinct = (remarks: ReadonlyArray<Remark>): Array<Remark> => [
  ...new Map(remarks.map((remark) => [JSON.stringify([remark.step, remark.message]), remark])).values(),
]
