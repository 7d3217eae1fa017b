import type { Pixels } from "../../schemas/pixels.ts"

/**
 * The most that one channel of one pixel differs between two pictures, from 0 to 255. `again` is the second one taken
 * anew: a pixel that differs there changes by itself, and does not count.
 */
export function differenceOf(first: Pixels, second: Pixels, again: Pixels = second): number {
  if (first.data.length !== second.data.length) return 255
  const apart = ({ data }: Pixels, at: number): number => {
    let most = 0
    for (let index = at; index < at + 3; index++)
      most = Math.max(most, Math.abs((data[index] ?? 0) - (second.data[index] ?? 0)))
    return most
  }
  if (Buffer.compare(first.data, second.data) === 0) return 0
  let most = 0
  for (let at = 0; at < first.data.length; at += 4) {
    const difference = apart(first, at)
    if (difference > most && apart(again, at) === 0) most = difference
  }
  return most
}
