import { eld } from "eld/extrasmall"

/** For each language, the mean weight of the text's n-grams in it. Plain prose has about 100 in its own. */
export type Scores = ReadonlyMap<string, number>

/** eld reports `weight / (weight + 25)`, which hides how far apart two languages are. */
const SCALE = 25

export const LANGUAGES: ReadonlySet<string> = new Set(Object.values(eld.info().Languages))

/** The likeliest language comes first. eld reads about 350 bytes of the text. */
export function scoresOf(text: string): Scores {
  const scores = Object.entries(eld.detect(text).getScores())
  return new Map(scores.map(([code, score]) => [code, (SCALE * score) / (1 - score)]))
}
