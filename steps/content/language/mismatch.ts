import { LANGUAGES, scoresOf, type Scores } from "./detector.ts"
import { areClose, codeOf, hasOtherScript, isWrittenInLatin } from "./tags.ts"
import { isCapitalised, isLatin, mayBeName, wordsIn } from "./words.ts"

// https://www.w3.org/WAI/standards-guidelines/act/rules/ucwvc8/proposed/#most-common-element-language counts the words
// of each language. A detector only estimates that, so each test below leaves a wide margin.

/** The text that inherits its language from one element. */
export interface Stated {
  readonly tag: string
  /** Blocks of text, names and descriptions. */
  readonly passages: ReadonlyArray<string>
  /** Every `lang` in the document. */
  readonly tagsOnPage: ReadonlyArray<string>
}

export interface Mismatch {
  readonly kind: "violation" | "review"
  readonly found: string
  /** A passage in the language that was found. */
  readonly sample: string
}

/** Up to so many words, a text is judged word by word. */
const SHORT = 12
/** The words of a passage that the detector is given at once. */
const CHUNK = 30
/** How far a language must lead another, as a ratio of scores, to count as the text's. */
const LEAD = 1.5
/** Below this score, the text is in a language that the detector lacks, or in none. */
const PROSE = 60
/** With so many words in the stated language, the text is mixed, and its author may have meant either. */
const MIXED = 8
const FILLER = /\b(lorem ipsum|dolor sit amet)\b/i

/** The best score among a language and those close to it. */
const scoreNear = (scores: Scores, code: string): number =>
  Math.max(0, ...[...scores].filter(([other]) => areClose(code, other)).map(([, score]) => score))

const scoreBeyond = (scores: Scores, code: string): number =>
  [...scores].find(([other]) => !areClose(code, other))?.[1] ?? 0

/**
 * A few words say little, so each is looked at: hardly any may be of the stated language, and some must be foreign.
 * A wrong `lang` is nearly always left over from English or from another of the page's languages, so any other needs
 * far stronger signs.
 */
function ofShortText(
  passages: ReadonlyArray<Array<string>>,
  stated: string,
  expected: ReadonlySet<string>,
): string | undefined {
  const distinct = [...new Set(passages.flat())]
  const openers = passages.map(([first]) => first)
  const whole = scoresOf(distinct.join(" "))
  const [found, score] = [...whole][0] ?? ["", 0]
  if (score < PROSE || areClose(found, stated) || mayBeName(distinct)) return undefined
  const each = distinct.map((word) => {
    const scores = scoresOf(word)
    return { word, found: scores.get(found) ?? 0, stated: scoreNear(scores, stated) }
  })
  const foreign = each.filter(({ word, found, stated }) => word.length > 2 && found > 2 * stated)
  const native = each.filter(({ word, found, stated }) => !isCapitalised(word) && stated > LEAD * found)
  if (foreign.length <= 3 * native.length) return undefined
  const lead = score / scoreBeyond(whole, found)
  const isWhollyKnown = each.every(({ found }) => found > 0)
  const hasCommonWord = foreign.some(({ word }) => !isCapitalised(word) || openers.includes(word))
  if (expected.has(found) && distinct.length >= 3 && isWhollyKnown && hasCommonWord && lead >= 1.25) return found
  const plain = foreign.filter(({ word }) => !isCapitalised(word))
  return distinct.length >= 4 && plain.length >= 2 && lead >= (expected.has(found) ? LEAD : 2) ? found : undefined
}

function chunksOf(words: ReadonlyArray<string>): Array<Array<string>> {
  const count = Math.ceil(words.length / CHUNK)
  const size = Math.ceil(words.length / count)
  return Array.from({ length: count }, (_, at) => words.slice(at * size, (at + 1) * size))
}

/** Each passage votes with its words, if it is plainly in one language. */
function ofLongText(passages: ReadonlyArray<Array<string>>, stated: string): Omit<Mismatch, "sample"> | undefined {
  const votes = new Map<string, number>()
  let [forStated, undecided] = [0, 0]
  for (const words of passages.flatMap(chunksOf)) {
    const scores = scoresOf(words.join(" "))
    const [best, score] = [...scores][0] ?? ["", 0]
    const own = scoreNear(scores, stated)
    const isClear = score >= PROSE && score >= LEAD * own && !mayBeName(words)
    if (areClose(best, stated)) forStated += words.length
    else if (isClear && score >= 1.25 * scoreBeyond(scores, best))
      votes.set(best, (votes.get(best) ?? 0) + words.length)
    else if (words.length >= SHORT || own * LEAD > score) undecided += words.length
  }
  const [found, count] = [...votes].sort(([, a], [, b]) => b - a)[0] ?? ["", 0]
  if (count <= SHORT || count < 2 * (forStated + undecided)) return undefined
  return { found, kind: forStated < MIXED && count >= 5 * forStated ? "violation" : "review" }
}

/** Gives nothing unless the text is plainly in another language than the one stated. */
export function mismatchOf({ tag, passages, tagsOnPage }: Stated): Mismatch | undefined {
  const stated = codeOf(tag)
  if (!LANGUAGES.has(stated) || hasOtherScript(tag)) return undefined
  const texts = [...new Set(passages)].filter((passage) => !FILLER.test(passage))
  const split = texts.map(wordsIn)
  const words = split.flat()
  const expected = new Set(["en", ...tagsOnPage.map(codeOf)])
  const found = new Set(words).size <= SHORT ? ofShortText(split, stated, expected) : undefined
  const verdict = found ? { found, kind: "violation" as const } : ofLongText(split, stated)
  if (!verdict) return undefined
  // Japanese or Russian in Latin letters looks like any language but its own.
  const mayBeRomanised = !isWrittenInLatin(stated) && words.every(isLatin) && !expected.has(verdict.found)
  if (mayBeRomanised) return undefined
  const longestFirst = texts.toSorted((a, b) => b.length - a.length)
  const sample = longestFirst.find((text) => scoresOf(text).keys().next().value === verdict.found)
  return { ...verdict, sample: sample ?? texts.join(" ") }
}
