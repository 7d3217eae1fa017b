export const numeral = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",")

export const counted = (count: number, noun: string): string => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`

export const LIMITS_OF_AUTOMATION =
  "Automated checks find only some barriers. Also test by keyboard and screen reader, and involve disabled people."
