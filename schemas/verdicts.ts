// What a model is told not to say, and may say all the same. These read English.

const VERDICT =
  /complian(?:t|ce)\b|\bconforman|accessibility (?:score|rating)|\bscor(?:e[sd]?|ing)\b[^.]*\d|\b\d+\s*(?:\/|out of)\s*(?:5|10|100)\b/i

const STANDARD = /\b(?:wcag|section.508|en.301.549)/i

/** Whether a text gives a score, or speaks of compliance. */
export const givesVerdict = (text: string): boolean => VERDICT.test(text)

export const citesStandard = (text: string): boolean => STANDARD.test(text)

/** Leaves out each sentence that gives a verdict. */
export const withoutVerdicts = (text: string): string =>
  text
    .split(/(?<=[.!?])\s+/)
    .filter((sentence) => !givesVerdict(sentence))
    .join(" ")
    .trim()
