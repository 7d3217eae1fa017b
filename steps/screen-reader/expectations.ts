import { pageMatcher } from "../../schemas/page-pattern.ts"
import type { View } from "../../schemas/results.ts"
import type { CheckJudgeContext, StepContext } from "../../schemas/step.ts"
import { wordsPattern } from "../../schemas/target.ts"
import { abridged } from "../../schemas/text.ts"
import { transcribedOf } from "../../schemas/transcript-file.ts"
import { LOADED } from "../../schemas/vocabulary.ts"
import type { Expectation } from "./options.ts"
import { placeOf } from "./place.ts"

const MOST_QUOTED = 3
const LONGEST_QUOTE = 100

const quote = (text: string): string => `"${abridged(text, LONGEST_QUOTE)}"`

function holds(words: string): (phrase: string) => boolean {
  const pattern = wordsPattern(words)
  return (phrase) => pattern.test(phrase)
}

const listOf = (words: Expectation["heard"] = []): ReadonlyArray<string> => [words].flat()

function failuresIn(expected: Expectation, heard: ReadonlyArray<string>, read: ReadonlyArray<string>): Array<string> {
  const missing = (wanted: Expectation["heard"], phrases: ReadonlyArray<string>): Array<string> =>
    listOf(wanted).filter((words) => !phrases.some(holds(words)))
  const present = (unwanted: Expectation["heard"], phrases: ReadonlyArray<string>): Array<string> =>
    listOf(unwanted).flatMap((words) => phrases.find(holds(words)) ?? [])
  const instead = heard.length > 0 ? `last heard: ${heard.slice(-MOST_QUOTED).map(quote).join(", ")}` : "nothing was"
  return [
    ...missing(expected.heard, heard).map((words) => `${quote(words)} was not heard (${instead})`),
    ...present(expected.notHeard, heard).map((phrase) => `${quote(phrase)} was heard`),
    ...missing(expected.read, read).map((words) => `${quote(words)} is not read`),
    ...present(expected.notRead, read).map((phrase) => `${quote(phrase)} is read`),
  ]
}

const stateOf = ({ state = LOADED, flow, stage }: Expectation): string => (flow ? `${flow}: ${stage}` : state)

function chooser(expected: Expectation, site: URL): (view: View) => boolean {
  const { flow, pages, devices, users } = expected
  const isPage = pages ? pageMatcher(pages, site) : () => true
  return ({ status, state, journey, url, device, user = "" }) =>
    status !== "skipped" &&
    journey === flow &&
    state === stateOf(expected) &&
    (devices?.includes(device) ?? true) &&
    (users?.includes(user) ?? true) &&
    isPage(new URL(url))
}

export interface Tested {
  /** Each as a sentence. */
  readonly failures: ReadonlyArray<string>
  /** The expectations that could not be tested. */
  readonly gaps: ReadonlyArray<string>
}

export function testExpectations(
  expectations: ReadonlyArray<Expectation>,
  { results, site, evidence }: CheckJudgeContext & StepContext,
): Tested {
  const failures: Array<string> = []
  const gaps: Array<string> = []
  for (const [index, expected] of expectations.entries()) {
    const subject = `Expectation ${index + 1}, about "${stateOf(expected)}",`
    const views = results.views.filter(chooser(expected, site))
    if (views.length === 0) gaps.push(`${subject} matches no view. Check its state or stage, pages, devices and users.`)
    const unread: Array<View> = []
    for (const view of views) {
      const { transcript } = transcribedOf(view, evidence)
      if (!transcript) unread.push(view)
      else
        for (const each of failuresIn(expected, view.heard ?? [], transcript))
          failures.push(`In ${placeOf(view)}, ${each}.`)
    }
    if (unread[0]) gaps.push(`${subject} was not tested in ${placeOf(unread[0])}, which could not be read.`)
  }
  return { failures, gaps }
}
