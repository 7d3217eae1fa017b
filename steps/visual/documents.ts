import type { ElementRef, Frame } from "../../schemas/frame.ts"
import { script, type Session } from "./session.ts"

/** The page, or a frame that can be seen in it. */
export interface Document {
  readonly frame: Frame
  /** As its elements' references give it. */
  readonly id: string
  readonly around?: { readonly document: Document; readonly owner: ElementRef; readonly isBehindModal: boolean }
}

export function noteUnchecked({ unchecked }: Session, address: string, error: unknown): void {
  const cause = (error as Error).message.split("\n", 1).join("").replace(/\.$/, "")
  unchecked.add(`The frame ${address} had no visual check: ${cause}. Make it load, or hide it from the page.`)
}

/** Begins the check in each document, the page first. */
export async function openDocuments(session: Session): Promise<Array<Document>> {
  const documents: Array<Document> = []
  async function open(frame: Frame, around?: Document["around"]): Promise<void> {
    const { id, frames } = await frame.call(script, "begin")
    const document = { frame, id, around }
    documents.push(document)
    for (const { owner, address, isBehindModal } of frames) {
      try {
        await open(await frame.enter(owner), {
          document,
          owner,
          isBehindModal: isBehindModal || around?.isBehindModal === true,
        })
      } catch (error) {
        noteUnchecked(session, address, error)
      }
    }
  }
  await open(session.context.frame)
  return documents
}

/** Where a document's viewport starts in the top one, once its frames have been scrolled onto the screen. */
export async function originOf({ around }: Document): Promise<{ x: number; y: number }> {
  if (!around) return { x: 0, y: 0 }
  const own = await around.document.frame.call(script, "showFrame", around.owner)
  const outer = await originOf(around.document)
  return { x: own.x + outer.x, y: own.y + outer.y }
}
