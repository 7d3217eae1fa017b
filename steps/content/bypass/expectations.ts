import type { Block } from "./block.ts"
import type { Mark, Outline } from "./outline.ts"

// The four ways past a block. Where ACT's letter and a user's experience part, they side with the page.

export type Outcome = "passed" | "failed" | "unsure"

const ofKind = ({ marks }: Outline, ...kinds: Array<Mark["kind"]>): Array<Mark> =>
  marks.filter(({ kind }) => kinds.includes(kind))

/** It opens with the page's own content, or holds the end of the block, as with a breadcrumb trail. */
const leadsPast = ({ from, to }: Mark, block: Block): boolean =>
  from > block.from && (block.isOwn[from] === true || to > block.to)

/** The rest of the page, or a frame, may have what was looked for. */
const orFailed = (outline: Outline): Outcome =>
  outline.isCut || ofKind(outline, "frame").length > 0 ? "unsure" : "failed"

/** A heading that other pages have too still counts if the page's own content follows it. */
export const hasHeadingPast = (outline: Outline, { from: start, isOwn }: Block, kind: Mark["kind"]): boolean =>
  ofKind(outline, kind).some(({ from, to }) => from > start && to > from && (isOwn[from] || isOwn[to]))

export const byHeading = (outline: Outline, block: Block): Outcome =>
  hasHeadingPast(outline, block, "heading") ? "passed" : orFailed(outline)

export function byLandmark(outline: Outline, block: Block): Outcome {
  const isPassed =
    ofKind(outline, "main").some((mark) => leadsPast(mark, block)) ||
    ofKind(outline, "landmark").some(({ from, to }) => from > block.from && to > from && block.isOwn[from])
  return isPassed ? "passed" : orFailed(outline)
}

/** The controls that a user meets before the page's own content. */
export const controlsBefore = (outline: Outline, { body }: Block): Array<Mark> =>
  ofKind(outline, "control").filter(({ from }) => from <= body)

export function byLink(outline: Outline, block: Block): Outcome {
  const targets = ofKind(outline, "target")
  if (targets.some((mark) => leadsPast(mark, block))) return "passed"
  const mayMoveFocus = controlsBefore(outline, block).some(({ toggle }) => toggle === undefined)
  return mayMoveFocus || outline.isCut || targets.some(({ from }) => from > block.from) ? "unsure" : "failed"
}

export const isInDetails = (outline: Outline, block: Block): boolean =>
  ofKind(outline, "details").some(({ from, to }) => from <= block.from && to >= block.to && to <= block.body)
