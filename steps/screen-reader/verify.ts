import { LOADED } from "../../schemas/vocabulary.ts"
import type { Expectation, Options } from "./options.ts"

function faultOf({ state = LOADED, flow, stage, heard, notHeard, read, notRead }: Expectation): string | undefined {
  if (!heard && !notHeard && !read && !notRead)
    return 'expects nothing. Give it "heard", "notHeard", "read" or "notRead"'
  if ((flow === undefined) !== (stage === undefined)) return 'needs both "flow" and "stage"'
  if (flow !== undefined && state !== LOADED) return "names both a state and a flow. Keep one"
  if (flow === undefined && state === LOADED && (heard || notHeard))
    return 'listens where no action is performed. Name a "state", or a "flow" and "stage", or use "read" for the transcript'
  return undefined
}

export const maskOf = (source: string): RegExp => new RegExp(source, "g")

export function verify({ expect = [], snapshots }: Options): void {
  for (const [index, expectation] of expect.entries()) {
    const fault = faultOf(expectation)
    if (fault) throw new Error(`Expectation ${index + 1} ${fault}.`)
  }
  for (const mask of snapshots?.masks ?? []) {
    if (maskOf(mask).test("")) throw new Error(`The mask "${mask}" matches the empty text. Use + in place of * or ?.`)
  }
}
