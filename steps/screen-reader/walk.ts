import type { Frame } from "../../schemas/frame.ts"
import type { Phrase, Stop, Walk } from "../../schemas/reading.ts"
import { script } from "./script.ts"

async function readFrames(top: Frame, withElements: boolean): Promise<Walk<Phrase>> {
  const stops: Array<Phrase> = []
  const unread: Array<string> = []

  async function add(frame: Frame): Promise<void> {
    const { phrases, frames } = await frame.call(script, "read", { withElements })
    const children = new Map(frames.map((child) => [child.at, child]))
    for (const [index, phrase] of phrases.entries()) {
      // The phrases of the frame's element stand for those of its document.
      const isEdge = index === 0 || index === phrases.length - 1
      if (frame === top || !isEdge) stops.push(withElements ? ({ ...phrase, frame } as Stop) : phrase)
      const child = children.get(index)
      if (!child) continue
      try {
        await add(await frame.enter(child.owner))
      } catch (error) {
        const cause = (error as Error).message.split("\n", 1).join("")
        unread.push(`The frame ${child.address} was not read: ${cause}. Make it load, or hide it from the page.`)
      }
    }
  }

  await add(top)
  return { stops, unread }
}

/** The whole view in reading order, with its frames in place. */
export const readPhrases = (top: Frame): Promise<Walk<Phrase>> => readFrames(top, false)

/** The same, with the element of each phrase. It holds until the page changes. */
export const walk = (top: Frame): Promise<Walk> => readFrames(top, true) as Promise<Walk>
