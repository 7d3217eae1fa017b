/** A rectangle in a document's viewport, in CSS pixels. */
export interface Area {
  readonly left: number
  readonly top: number
  readonly right: number
  readonly bottom: number
}

export const widthOf = ({ left, right }: Area): number => right - left

export const heightOf = ({ top, bottom }: Area): number => bottom - top

export const isEmpty = (area: Area): boolean => widthOf(area) <= 0 || heightOf(area) <= 0

export const intersection = (a: Area, b: Area): Area => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
})

/** Boxes that only meet, or overlap by rounding, do not count. */
export function overlaps(a: Area, b: Area): boolean {
  const shared = intersection(a, b)
  return widthOf(shared) > 1 && heightOf(shared) > 1
}

export const isWithin = (inner: Area, outer: Area): boolean =>
  inner.left >= outer.left - 1 &&
  inner.top >= outer.top - 1 &&
  inner.right <= outer.right + 1 &&
  inner.bottom <= outer.bottom + 1
