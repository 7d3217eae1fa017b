import type { Frame } from "../../schemas/frame.ts"
import type { Announcement } from "../../schemas/reading.ts"
import type { AnnounceContext } from "../../schemas/step.ts"
import { script } from "./script.ts"

/** An element in a frame that a reader never enters is never reached. */
export async function announce({ frame, elements, isDisturbed }: AnnounceContext): Promise<Array<Announcement | null>> {
  const answers = new Map<number, Announcement | null>()

  async function askIn(current: Frame): Promise<void> {
    const { announcements, frames } = await current.call(script, "announce", { elements, isDisturbed })
    for (const [index, announcement] of announcements) answers.set(index, announcement)
    for (const { owner } of frames) {
      if (answers.size === elements.length) return
      // A frame that did not load holds no finding, and the transcript's own walk reports it.
      const child = await current.enter(owner).catch(() => undefined)
      if (child) await askIn(child)
    }
  }

  await askIn(frame)
  return elements.map((_, index) => answers.get(index) ?? null)
}
