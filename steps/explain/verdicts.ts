const VERDICT = /complian(t|ce)\b|\bscor(e[sd]?|ing)\b[^.]*\d|\b\d+\s*(\/|out of)\s*(5|10|100)\b/i

/** A model is told to give no score and no word on compliance. Any sentence in which it does so anyway is dropped. */
export const withoutVerdicts = (text: string): string =>
  text
    .split(/(?<=[.!?])\s+/)
    .filter((sentence) => !VERDICT.test(sentence))
    .join(" ")
    .trim()
