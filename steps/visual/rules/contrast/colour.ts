// https://www.w3.org/TR/WCAG22/#dfn-contrast-ratio

/** In sRGB, each from 0 to 255. */
export type Rgb = readonly [red: number, green: number, blue: number]

export interface Colour {
  readonly rgb: Rgb
  readonly alpha: number
}

const LINEAR = Float64Array.from({ length: 256 }, (_, level) => {
  const share = level / 255
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4
})

const linear = (level: number): number => LINEAR[Math.round(level)] ?? 0

export const luminanceOf = ([red, green, blue]: Rgb): number =>
  0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)

export const ratioOf = (one: number, other: number): number =>
  (Math.max(one, other) + 0.05) / (Math.min(one, other) + 0.05)

export const contrastOf = (one: Rgb, other: Rgb): number => ratioOf(luminanceOf(one), luminanceOf(other))

export const mix = (top: Rgb, bottom: Rgb, share: number): Rgb => [
  top[0] * share + bottom[0] * (1 - share),
  top[1] * share + bottom[1] * (1 - share),
  top[2] * share + bottom[2] * (1 - share),
]

export const distance = (one: Rgb, other: Rgb): number =>
  Math.max(Math.abs(one[0] - other[0]), Math.abs(one[1] - other[1]), Math.abs(one[2] - other[2]))

export const hexOf = (rgb: Rgb): string =>
  `#${rgb.map((level) => Math.round(level).toString(16).padStart(2, "0")).join("")}`
