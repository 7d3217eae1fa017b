import type { RuleMetadata } from "../../schemas/rule.ts"
import type { CheckContext, Checked, StepContext } from "../../schemas/step.ts"
import { noteUnchecked, openDocuments, type Document } from "./documents.ts"
import { judgeContrast } from "./rules/contrast/judge.ts"
import { movingContent } from "./rules/moving-content/index.ts"
import { orientationLock } from "./rules/orientation-lock/index.ts"
import { judgeOrientation } from "./rules/orientation-lock/judge.ts"
import { reflow } from "./rules/reflow/index.ts"
import { textSpacing } from "./rules/text-spacing/index.ts"
import { updatingText } from "./rules/updating-text/index.ts"
import { zoomClipping } from "./rules/zoom-clipping/index.ts"
import { script, Session } from "./session.ts"

/** A screen of 1280 by 1024 at 200%. */
const ZOOMED = { width: 640, height: 512 }
/** That screen at 400% is 256 high, but only the width is tested, and evidence needs more room. */
const NARROW = { width: 320, height: 512 }

/** The rules that need the page as it was found go first. */
export async function look(rules: ReadonlyArray<RuleMetadata>, context: CheckContext & StepContext): Promise<Checked> {
  const session = new Session(context, rules)
  const documents = await openDocuments(session)

  async function inEach(act: (document: Document) => Promise<void>): Promise<void> {
    for (const document of documents) {
      context.signal.throwIfAborted()
      try {
        await act(document)
      } catch (error) {
        if (!document.around) throw error
        noteUnchecked(session, document.frame.url.slice(0, 200), error)
      }
    }
  }

  async function judge(
    rule: RuleMetadata,
    name: "movement" | "updates" | "spacing" | "zoom" | "reflow",
  ): Promise<void> {
    if (session.runs(rule)) await inEach(async ({ frame }) => session.report(rule, await frame.call(script, name)))
  }

  await inEach((document) => judgeContrast(session, document))
  await inEach(({ frame }) => frame.call(script, "scrollBack"))
  await context.acquit(session.acquittals)
  await judge(movingContent, "movement")
  await judge(updatingText, "updates")
  try {
    await judge(textSpacing, "spacing")
  } finally {
    await inEach(({ frame }) => frame.call(script, "removeSpacing"))
  }
  if (session.runs(zoomClipping)) await context.resize(ZOOMED)
  await judge(zoomClipping, "zoom")
  if (session.runs(reflow)) await context.resize(NARROW)
  await judge(reflow, "reflow")
  if (session.runs(orientationLock)) await judgeOrientation(session)
  if (context.view.journey !== undefined) {
    await context.resize()
    await inEach(({ frame }) => frame.call(script, "scrollBack"))
  }

  const { applied, unchecked } = session
  return { findings: [], applied: [...applied], unchecked: [...unchecked] }
}
