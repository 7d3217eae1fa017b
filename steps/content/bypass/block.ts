import type { Piece } from "./outline.ts"

// https://www.w3.org/WAI/standards-guidelines/act/rules/cf77f2/proposed/#block-of-repeated-content
// WCAG adds that single words, phrases and links are no blocks.

/** In characters. */
const SENTENCE = 40
/** A page that has this share of another's text is a copy of it, and not a neighbour. */
const COPY = 0.95

/** The first run of pieces that a linked page has too, where the page's own content follows. */
export interface Block {
  readonly from: number
  readonly to: number
  /** The first sentence of the page's own after it, or else `to`. */
  readonly body: number
  /** For each piece of the page. */
  readonly isOwn: ReadonlyArray<boolean>
}

const lengthOf = (pieces: ReadonlyArray<Piece>): number => pieces.reduce((sum, { key }) => sum + key.length, 0)

export const isCopy = (pieces: ReadonlyArray<Piece>, keys: ReadonlySet<string>): boolean =>
  lengthOf(pieces.filter(({ key }) => keys.has(key))) >= COPY * lengthOf(pieces)

function isBlock(run: ReadonlyArray<Piece>): boolean {
  const isMenu = run.length >= 2 && run.some(({ isLink }) => isLink)
  return isMenu || run.some(({ key }) => key.length >= SENTENCE)
}

export function blockOf(pieces: ReadonlyArray<Piece>, keys: ReadonlySet<string>): Block | undefined {
  const isOwn = pieces.map(({ key }) => !keys.has(key))
  const ownLength = (from: number, to?: number): number =>
    lengthOf(pieces.slice(from, to).filter(({ key }) => !keys.has(key)))
  for (let from = isOwn.indexOf(false); from !== -1;) {
    const to = isOwn.indexOf(true, from)
    if (to === -1) return undefined
    if (isBlock(pieces.slice(from, to))) {
      // What follows most of the page's own content is a footer, which is in nobody's way.
      if (ownLength(to) < Math.max(SENTENCE, ownLength(0, from))) return undefined
      const body = pieces.findIndex(({ key }, at) => at >= to && isOwn[at] && key.length >= SENTENCE)
      return { from, to, body: Math.max(to, body), isOwn }
    }
    from = isOwn.indexOf(false, to)
  }
  return undefined
}
