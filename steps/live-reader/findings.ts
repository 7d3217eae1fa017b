import type { Spoken } from "../../schemas/reader.ts"
import type { Direction } from "../../schemas/reading.ts"
import type { Finding } from "../../schemas/step.ts"
import { abridged } from "../../schemas/text.ts"
import type { Walked } from "./walk.ts"

// Speech alone proves neither fault: a reader may be slow, and a page may repeat itself. So both are for review.

const EMPTY = {
  rule: "empty-announcement",
  title: "A screen reader says nothing here, or a role with no name",
  wcag: ["4.1.2"],
}
const TRAP = { rule: "reader-trap", title: "A screen reader cannot get past this place", wcag: ["2.1.2"] }

export const RULES = [EMPTY, TRAP]

/** A control or image with no name, in the English of the three readers. */
const ROLE_ALONE =
  /^((push |toggle )?button|(visited )?link|image|graphic|entry|edit( text)?|combo box|(check ?box|radio button),? (not |un)(checked|selected))(,? blank)?\.?$/i

/** Orca first names what the cursor has left. */
const LEAVING = /^(leaving [^.]+\.+ )+/i
const UNLABELLED = /(^|[.,] )unlabell?ed (image|graphic)$/i

const isEmpty = (text: string): boolean =>
  text === "" || ROLE_ALONE.test(text.replace(LEAVING, "")) || UNLABELLED.test(text)

const LONGEST_QUOTE = 80
const MOST_QUOTED = 5

const quote = ({ text }: Spoken): string => `"${abridged(text, LONGEST_QUOTE)}"`

function placeOf(spoken: ReadonlyArray<Spoken>, at: number): string {
  const before = spoken.slice(0, at).findLast(({ text }) => text !== "")
  return before ? `after ${quote(before)}` : "at the outset"
}

export function findingsOf(reader: string, direction: Direction, { spoken, end }: Walked): Array<Finding> {
  const findings = spoken.flatMap((each, at): Array<Finding> => {
    if (!isEmpty(each.text)) return []
    const said = each.text === "" ? "nothing" : `only ${quote(each)}`
    const message = `Reading ${direction}, ${reader} said ${said} ${placeOf(spoken, at)}.`
    const fix = "Give the element a name, or hide it from screen readers if it means nothing."
    return [{ ...EMPTY, kind: "review", impact: "moderate", message, fix, element: each.element }]
  })
  if (end.by !== "loop") return findings
  const loop = spoken.slice(-end.length)
  const message = `Reading ${direction}, ${reader} kept coming back to ${loop.slice(0, MOST_QUOTED).map(quote).join(", ")}.`
  const fix = "Look for a script that moves the focus back. Only an open modal dialog should hold it."
  const element = loop.find((each) => each.element)?.element
  return [...findings, { ...TRAP, kind: "review", impact: "serious", message, fix, element }]
}

/** Why part of the page was not read, if it was not. */
export function shortfallOf(reader: string, direction: Direction, { spoken, end }: Walked): string | undefined {
  const stopped = `${reader} stopped reading ${direction} ${placeOf(spoken, spoken.length)}`
  switch (end.by) {
    case "edge":
      return undefined
    case "cap":
      return `${stopped}, at the cap of ${spoken.length} phrases. Raise maxPhrases to read the rest.`
    case "loop":
      return `${stopped}, since it went round in a loop. If the page really repeats itself, read it with a higher maxRepeats in the "live-reader" step of a recipe.`
    case "silence":
      return `${stopped}, since it fell silent. Keep the browser's window in front while it reads.`
    case "fault":
      return `${stopped}: ${end.message}`
  }
}
