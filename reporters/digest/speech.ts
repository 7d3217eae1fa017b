import { counted, numeral } from "../../schemas/count.ts"
import type { Occurrence, Results, Snapshots, View } from "../../schemas/results.ts"

/** Undefined where no check has told. */
export function announcementText({ announcement, announcedWithin }: Partial<Occurrence>): string | undefined {
  if (announcement === null) return "never reached"
  return announcement && `${announcedWithin ? "within " : ""}“${announcement}”`
}

/** The views in which something was announced. */
export const viewsHeard = ({ views }: Results): Array<View> => views.filter(({ heard }) => heard?.length)

export const snapshotsTitle = ({ updated, changes, compared }: Snapshots): string =>
  `Transcript snapshots: ${numeral(changes.length)} ${updated ? "updated" : "out of date"}, ${counted(compared, "view")} compared`

const RANKS = { changed: 0, gone: 1, new: 2 } as const

/** Those with a diff come first. */
export const changesOf = ({ changes }: Snapshots): Snapshots["changes"] =>
  changes.toSorted((a, b) => RANKS[a.change] - RANKS[b.change])
