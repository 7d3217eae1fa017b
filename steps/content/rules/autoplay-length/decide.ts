import { byLength, isActTarget, lengthOf } from "../../media/autoplay.ts"
import { deciding } from "../../media/recordings.ts"

export const decide = deciding((subject) => {
  if (!isActTarget(subject) || byLength(subject) !== "failed") return undefined
  const { text, measured } = lengthOf(subject)
  return { kind: "violation", message: `It plays sound by itself for ${text}.`, measured }
})
