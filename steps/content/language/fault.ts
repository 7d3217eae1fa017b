import type { ElementRef } from "../../../schemas/frame.ts"
import type { Fault } from "../../../schemas/rule.ts"
import { abridged } from "../../../schemas/text.ts"
import type { Mismatch } from "./mismatch.ts"
import { nameOf, nameOfFound, primaryOf } from "./tags.ts"

const SAMPLE_LENGTH = 80

export function faultOf(tag: string, { kind, found, sample }: Mismatch, element: ElementRef | undefined): Fault {
  const stated = primaryOf(tag)
  const quote = abridged(sample, SAMPLE_LENGTH)
  const share = kind === "violation" ? "the text" : "most of the text"
  const question =
    kind === "violation" ? "" : " Check which is the main language, and mark the other with its own lang."
  return {
    kind,
    element,
    message: `lang="${tag}" says ${nameOf(stated)}, but ${share} reads as ${nameOfFound(found)}: "${quote}".${question}`,
    measured: { stated, found },
    cause: `${nameOfFound(found)} marked as ${nameOf(stated)}`,
  }
}
