import { abridged, collapsed } from "../../../schemas/text.ts"

/** Each character of the scripts that put no space between words. */
export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu

/** The runs of letters and digits, without case or accents. */
export const wordsOf = (text: string): Array<string> =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .match(/[\p{L}\p{N}]+/gu) ?? []

export const flat = (text: string | null | undefined): string => collapsed(text ?? "")

/** A page's text, short enough for a message. */
export const quoted = (text: string): string => `"${abridged(text, 80)}"`
