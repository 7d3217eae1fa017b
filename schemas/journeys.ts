import type { Journey } from "./results.ts"

/** A persona that is blocked has given its answer. A script that is has left its later stages unaudited. */
export const leavesRunIncomplete = ({ outcome, unscripted }: Journey): boolean =>
  unscripted ? outcome === "failed" : outcome !== "achieved"

/** The attempts at each journey, on one device and as one user. */
export const attemptsOf = (journeys: ReadonlyArray<Journey>): Array<[Journey, ...Array<Journey>]> =>
  [...Map.groupBy(journeys, ({ name, device, user }) => JSON.stringify([name, device, user])).values()] as Array<
    [Journey, ...Array<Journey>]
  >

/** An attempt that failed says nothing of the site, and does not count. */
export function successOf(attempts: ReadonlyArray<Journey>): NonNullable<Journey["successRate"]> {
  const made = attempts.filter(({ outcome }) => outcome !== "failed")
  return { achieved: made.filter(({ outcome }) => outcome === "achieved").length, of: made.length }
}
