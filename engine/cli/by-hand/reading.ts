import type { Spoken, VirtualReader } from "../../../schemas/reader.ts"
import type { Direction, Walk } from "../../../schemas/reading.ts"
import { collapsed } from "../../../schemas/text.ts"

const folded = (text: string): string => collapsed(text.normalize()).toLowerCase()

/** Whether a phrase holds the text, in any letter case and spacing. */
export const holds = (phrase: string, text: string): boolean => folded(phrase).includes(folded(text))

/** The phrases from one end of the page to the other, or until `most` have been read. */
export async function readThrough(reader: VirtualReader, direction: Direction, most: number): Promise<Walk<Spoken>> {
  const stops: Array<Spoken> = []
  let spoken = await reader.begin(direction)
  while (spoken && stops.push(spoken) < most) spoken = await reader.move(direction)
  return { stops, unread: reader.unread }
}

/** An element whose words change between two readings is still one element. A real reader tells only the words. */
const keyOf = ({ element, role, isEnd, text }: Spoken): string =>
  JSON.stringify(element && role !== undefined ? [element.frame, element.index, isEnd] : [element, text])

/** The phrases of one reading that the other lacks, counting repeats. */
export function metOnlyIn(one: ReadonlyArray<Spoken>, other: ReadonlyArray<Spoken>): Array<Spoken> {
  const unmatched = Map.groupBy(other, keyOf)
  return one.filter((spoken) => unmatched.get(keyOf(spoken))?.pop() === undefined)
}
