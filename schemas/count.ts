// Numbers as they stand in a message, the same in every locale.

export const numeral = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",")

export const counted = (count: number, noun: string): string => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`
