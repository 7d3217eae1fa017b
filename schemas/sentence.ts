// What was thrown, and other fragments, as they stand in a message.

export const sentence = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`)

/** The first line of whatever was thrown. Playwright appends a call log to its messages. */
export function messageOf(thrown: unknown): string {
  const message = thrown instanceof Error ? thrown.message : String(thrown)
  return message.split("\n", 1)[0] ?? ""
}

export const sentenceOf = (thrown: unknown): string => sentence(messageOf(thrown))
