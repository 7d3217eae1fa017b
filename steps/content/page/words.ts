/** The runs of letters and digits, without case or accents. */
export const wordsOf = (text: string): Array<string> =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? []

export const flat = (text: string | null | undefined): string => text?.replace(/\s+/g, " ").trim() ?? ""

/** A page's text, short enough for a message. */
export const quoted = (text: string): string => `"${text.length > 80 ? `${text.slice(0, 79)}…` : text}"`
