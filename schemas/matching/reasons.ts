import type { Change } from "./likeness.ts"

// Why an occurrence is known, or new.

const counted = (copies: number): string => (copies === 1 ? "1 copy" : `${copies} copies`)

export const KNOWN = {
  sameView: "The same component had this fault here.",
  samePage: "The same component had this fault on this page, on another device, in another state or for another user.",
  otherPage: "The same component had this fault on another page.",
  row: "It is in a row of a list whose rows had this fault.",
  rearranged: "As many such elements had this fault here, in another arrangement.",
  review: "The same question was open before.",
} as const

const CHANGED: Readonly<Record<Change, (was: string) => string>> = {
  none: () => KNOWN.sameView,
  restyled: (was) => `It is the element that was "${was}", with other classes or attributes.`,
  wrapped: (was) => `It is the element that was "${was}", with a wrapper more or less.`,
  moved: (was) => `It is the element that was "${was}", in another parent.`,
}

export const changed = (change: Change, was: string): string => CHANGED[change](was)

export const NEW = {
  fault: "No component had this fault.",
  component: "Other components had this fault, but not this one.",
  copyHere: (copies: number): string => `It is a further copy: this page had ${counted(copies)}, rows counted as one.`,
  copyAnywhere: (copies: number): string =>
    `It is a further copy: no page had more than ${counted(copies)}, rows counted as one.`,
} as const
