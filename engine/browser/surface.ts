import type { CDPSession } from "playwright"
import type { Size } from "../../schemas/pixels.ts"

// A page is laid out for its emulated screen, whatever the size of the surface that it is drawn on. Nobody looks at
// most frames, and a screenshot under an emulated screen sizes the surface for itself.

export const SMALLEST: Size = { width: 1, height: 1 }

/** The command is deprecated. A browser without it keeps the whole surface, and is only slower. */
export async function sizeSurface(session: CDPSession, { width, height }: Size): Promise<void> {
  await session.send("Emulation.setVisibleSize", { width, height }).catch(() => {})
}
