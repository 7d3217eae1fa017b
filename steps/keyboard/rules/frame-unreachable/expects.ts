import { script } from "../../documents.ts"
import type { Bench } from "../../tour.ts"

export async function frameUnreachable({ documents, report, acquit }: Bench): Promise<void> {
  // axe reports the frame's root element, so that is where the two can be told to be one fault.
  for (const { frame, owner, root: element } of documents.all) {
    if (!owner) continue
    const standing = await documents.of(owner).frame.call(script, "frameStanding", owner)
    if (standing === "inert" || !(await frame.call(script, "showsStops"))) {
      const reason = "The frame is inert, or shows nothing that takes focus."
      acquit([{ rule: "axe/frame-focusable-content", element, reason }])
      continue
    }
    const message = "This frame holds controls, and its negative tabindex takes them all out of the tab order."
    await report(standing === "excluded" ? [{ element, kind: "violation", message }] : [])
  }
}
