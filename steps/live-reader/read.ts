import type { ElementRef, PageScope } from "../../schemas/frame.ts"
import type { Reader, Spoken } from "../../schemas/reader.ts"
import type { Checked, Finding, Looking } from "../../schemas/step.ts"
import { findingsOf, RULES, shortfallOf } from "./findings.ts"
import type { Options } from "./options.ts"
import { walk } from "./walk.ts"

function focused({ document, ref }: PageScope): ElementRef | undefined {
  let element = document.activeElement
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement
  const isContent = element !== document.body && !element?.hasAttribute("data-curbcut-edge")
  return element && isContent ? ref(element) : undefined
}

/** No element comes with a real reader's phrase. But where a move takes the focus along, that is the element. */
export function following(reader: Reader, context: Pick<Looking, "frame">): Pick<Reader, "name" | "begin" | "move"> {
  const { frame } = context
  let last: ElementRef | undefined
  async function located(spoken: Spoken | undefined): Promise<Spoken | undefined> {
    if (context.frame !== frame) throw new Error("The page went to another address by itself.")
    const [before, now] = [last, await frame.evaluate(focused)]
    last = now
    return spoken && now && now.index !== before?.index ? { ...spoken, element: now } : spoken
  }
  return {
    name: reader.name,
    begin: async (direction) => located(await reader.begin(direction)),
    move: async (direction) => located(await reader.move(direction)),
  }
}

const isSame = (a: Finding, b: Finding): boolean =>
  a.rule === b.rule && a.element !== undefined && a.element.index === b.element?.index

export async function readView(reader: Pick<Reader, "name" | "begin" | "move">, options: Options): Promise<Checked> {
  const directions = options.direction === "both" ? (["forward", "backward"] as const) : [options.direction]
  const findings: Array<Finding> = []
  const unchecked: Array<string> = []
  let transcript: Array<string> | undefined
  for (const direction of directions) {
    const walked = await walk(reader, direction, options)
    for (const found of findingsOf(reader.name, direction, walked))
      if (!findings.some((earlier) => isSame(earlier, found))) findings.push(found)
    const shortfall = shortfallOf(reader.name, direction, walked)
    if (shortfall) unchecked.push(shortfall)
    transcript ??= walked.spoken.map(({ text }) => text)
  }
  return { findings, unchecked, transcript, applied: RULES.map(({ rule }) => rule) }
}
