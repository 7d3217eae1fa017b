import type { PageScript } from "../../schemas/frame.ts"
import watchingSource from "./page/new-tabs.ts?script"
import type * as Watching from "./page/new-tabs.ts"
import type { Tab } from "./tab.ts"

const watching: PageScript<typeof Watching> = { source: watchingSource }

/** Whether the page asks for a new tab during `act`, and stays as the tab's page: by a link, a form or a script. */
export async function asksForTab(tab: Tab, act: () => unknown): Promise<boolean> {
  const { top } = tab.documents
  let hasAsked = false
  const note = (): void => void (hasAsked = true)
  await top.call(watching, "watch")
  tab.session.on("Page.windowOpen", note)
  try {
    await act()
  } finally {
    tab.session.off("Page.windowOpen", note)
  }
  return tab.documents.top === top && (hasAsked || (await top.call(watching, "hasAsked")))
}
