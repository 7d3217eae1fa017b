import type { AxeBuilder } from "@axe-core/playwright"
import type axe from "axe-core"
import type { BrowserContextOptions, Locator, Page } from "playwright"
import { first, perform, until, urlOf, type Call, type Tab } from "./actions.ts"
import { inTab, type Visitor } from "./login.ts"

// What the generated tests call. It is bundled into their file, so that they need nothing of Curbcut.

export { signIn } from "./login.ts"

export interface Regression {
  readonly device: BrowserContextOptions
  readonly actions: ReadonlyArray<Call>
  /** Nobody spelt out the actions, so the page may send nothing but GET and HEAD once it has loaded. */
  readonly holdsWrites?: boolean
  /** The paths at which the element's page may be. */
  readonly paths: ReadonlyArray<string>
  readonly rule: string
  readonly selector: string
}

export function unset(name: string): never {
  throw new Error(`The environment variable ${name} is not set. The head of this file says what it must hold.`)
}

/** Throws if the actions end on an error page or at another address, such as the login's. */
async function reach(tab: Tab, { actions, holdsWrites, paths }: Regression): Promise<void> {
  const { page, site } = tab
  let status = 0
  page.on("response", (response) => {
    if (response.request().isNavigationRequest() && response.frame() === page.mainFrame()) status = response.status()
  })
  for (const action of actions) {
    await perform(tab, [action])
    // A journey may pass a form that is refused, on its way to one that is not.
    const isJudged = "goto" in action || action === actions.at(-1)
    if (isJudged && status >= 400)
      throw new Error(`${new URL(page.url()).pathname} answered ${status}, so nothing was checked.`)
    if (holdsWrites && "goto" in action) {
      await page.route("**", (route) =>
        /^(GET|HEAD)$/.test(route.request().method()) ? route.fallback() : route.abort(),
      )
    }
  }

  // Actions may make a new record each time, with a number of its own.
  const spelt = ({ origin, pathname, hash }: URL): string =>
    origin + (pathname + (/^#[!/][^?]*/.exec(hash)?.[0] ?? "")).replace(/[^/]*\d[^/]*/g, "0").replace(/\/$/, "")
  const shown = new URL(page.url())
  if (!paths.some((path) => spelt(urlOf(path, site)) === spelt(shown))) {
    throw new Error(`The browser is at ${shown.origin}${shown.pathname}, not ${paths[0]}, so nothing was checked.`)
  }
}

/** axe passes what is hidden, so the element must be rendered, unless it is of a kind that never is. */
async function rendered(page: Page, selector: string): Promise<Locator | false> {
  const element = await first(page, selector, { includeHidden: true })
  if (!element) {
    // It may be loaded only as it nears the window.
    await page.evaluate(() => scrollBy(0, innerHeight))
    return false
  }
  const isRendered = await element.evaluate(
    (own) =>
      own.checkVisibility({ visibilityProperty: true }) ||
      own.matches("head *, meta, area, option, audio") ||
      getComputedStyle(own).display === "contents",
  )
  return isRendered && element
}

/** Runs in the element's frame, where axe has been. A target has a selector for each frame on the way. */
function indexAmong(element: Element, targets: Array<axe.UnlabelledFrameSelector>): number {
  const { utils } = (window as unknown as { axe: typeof axe }).axe
  let depth = 1
  for (let frame: Window = window; frame !== frame.parent; frame = frame.parent) depth++
  return targets.findIndex(
    (target) => target.length === depth && utils.shadowSelect(target[depth - 1] ?? "") === element,
  )
}

/** Why the element fails the rule. Undefined if it does not. It throws where that cannot be told. */
export function faultOf(
  Builder: typeof AxeBuilder,
  visitor: Visitor,
  regression: Regression,
): Promise<string | undefined> {
  const { device, rule, selector } = regression
  return inTab(visitor, device, async (tab) => {
    const { page } = tab
    await reach(tab, regression)
    const stale = `The page does not show ${selector}, so nothing was checked. If the fix changed it, update this test.`
    const element = await until(page, () => rendered(page, selector), stale)
    // The whole page is scanned, since some rules compare an element with the others.
    const { violations } = await new Builder({ page }).withRules([rule]).analyze()
    const nodes = violations.flatMap((violation) => violation.nodes)
    const index = await element.evaluate(
      indexAmong,
      nodes.map(({ target }) => target),
    )
    return index === -1 ? undefined : `${selector} fails ${rule}. ${nodes[index]?.failureSummary ?? ""}`
  })
}
