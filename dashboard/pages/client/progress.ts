import { required } from "../../../reporters/html/client/dom.ts"
import type { Standing } from "../standing.ts"

// In milliseconds.
const ASK_EVERY = 400
const ANNOUNCE_EVERY = 15_000

const LOST = {
  isOver: false,
  stage: "lost",
  text: "The dashboard does not answer",
  detail: "If it was stopped, start it again. An unfinished audit can be continued from the history.",
}

async function ask(audit: string): Promise<Standing | undefined> {
  try {
    const response = await fetch(`${audit}/progress`)
    return response.ok ? ((await response.json()) as Standing) : undefined
  } catch {
    return undefined
  }
}

/** Text that is written again, even unchanged, loses its selection and a screen reader's place in it. */
function write(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text
}

/** Keeps the panel up to date, and goes to the result when the audit is over. */
export async function watchProgress(panel: HTMLElement): Promise<void> {
  const { audit = "", stage } = panel.dataset
  const bar = required<HTMLProgressElement>("progress", panel)
  let announced = { stage, at: performance.now() }
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY))
    const standing = (await ask(audit)) ?? { ...LOST, share: bar.value }
    if (standing.isOver) return location.replace(audit)
    bar.value = standing.share
    write(required("#standing", panel), standing.text)
    write(required("#detail", panel), standing.detail)
    if (standing.stage !== announced.stage || performance.now() - announced.at >= ANNOUNCE_EVERY) {
      announced = { stage: standing.stage, at: performance.now() }
      write(required("[role=status]", panel), standing.text)
    }
  }
}
