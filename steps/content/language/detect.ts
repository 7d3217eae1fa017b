import type { Frame, PageScript } from "../../../schemas/frame.ts"
import type * as Judge from "./judge.ts"
import type { Mismatch, Stated } from "./mismatch.ts"
import { primaryOf } from "./tags.ts"
import { wordsIn } from "./words.ts"

const FEWEST_WORDS = 3
const ENGLISH = new Set("the of and to is for that with this are you from which be by it or not".split(" "))
/** These words are about a quarter of English prose, and a few hundredths of any other. */
const ENGLISH_SHARE = 0.12
const FEWEST_ENGLISH = 4

/** Most texts need no detector, which takes a third of a second to load. */
function isBeyondDoubt({ tag, passages }: Stated): boolean {
  const words = passages.flatMap(wordsIn)
  const english = words.map((word) => word.toLowerCase()).filter((word) => ENGLISH.has(word))
  const isEnglish = new Set(english).size >= FEWEST_ENGLISH && english.length >= ENGLISH_SHARE * words.length
  return words.length < FEWEST_WORDS || (primaryOf(tag) === "en" && isEnglish)
}

/** For each text, how it differs from its stated language, if it plainly does. */
export async function detect(frame: Frame, texts: ReadonlyArray<Stated>): Promise<Array<Mismatch | undefined>> {
  const doubtful = texts.filter((text) => !isBeyondDoubt(text))
  if (doubtful.length === 0) return texts.map(() => undefined)
  const script: PageScript<typeof Judge> = { source: (await import("./judge.ts?script")).default }
  const mismatches = await frame.call(script, "mismatchesOf", doubtful)
  const byText = new Map(doubtful.map((text, at) => [text, mismatches[at]]))
  return texts.map((text) => byText.get(text) ?? undefined)
}
