/** In CSS pixels. */
export interface Size {
  readonly width: number
  readonly height: number
}

/** A part of the page as it is painted. */
export interface Pixels {
  /** Where it starts in the top document's viewport, in CSS pixels, as `getBoundingClientRect` counts them. */
  readonly x: number
  readonly y: number
  /** In pixels of its own. Both are 0 if none of the part is on the screen. */
  readonly width: number
  readonly height: number
  /** How many of its own pixels make one CSS pixel. */
  readonly scale: number
  /** Red, green, blue and alpha, a byte each, row by row. */
  readonly data: Uint8Array
}
