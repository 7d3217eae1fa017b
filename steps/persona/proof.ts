import type { Page } from "playwright"
import { unmet, type Condition } from "../../schemas/condition.ts"
import type { Sight, Travelled } from "../../schemas/step.ts"
import { echoIn, type Typed } from "./echo.ts"
import type { Context } from "./options.ts"

// Whether the browser shows that the goal was reached. Nothing that the model says is read here.

export interface Trail {
  readonly typed: ReadonlyArray<Typed>
  /** Writes that the persona set off, and that did not take place. */
  readonly lost: ReadonlyArray<string>
  readonly mayWrite: boolean
}

/** `lack` is a clause. With `doubt`, the condition does hold, and this is the outcome unless better proof comes. */
export type Proof =
  | { readonly lack?: undefined; readonly doubt?: undefined }
  | { readonly lack: string; readonly doubt?: Travelled["outcome"] }

const ERROR_HEADING =
  /^(?:(?:error |http )?[45]\d\d\b(?:\W*$|\W+(?:error|not|page|forbidden|internal|bad|service))|error\b|oops\b|(?:page |file )?not found|something went wrong|(?:internal |application )?(?:server )?error|access denied|forbidden)/i

/** An application that routes by itself shows its error pages with the status 200. */
async function errorHeadingOf(page: Page): Promise<string | undefined> {
  const headings = [await page.title(), ...(await page.locator("h1").visible().allInnerTexts())]
  return headings.map((each) => each.trim().slice(0, 80)).find((each) => ERROR_HEADING.test(each))
}

export async function proofOf(success: Condition, sight: Sight, trail: Trail, { page, site }: Context): Promise<Proof> {
  const lack = await unmet(page, success, site)
  if (lack !== undefined) return { lack }
  if (sight.fault !== undefined) return { lack: `the page is an error page (${sight.fault.replace(/\.( .*)?$/s, "")})` }

  if (success.text === undefined && success.element === undefined) {
    if (sight.isWall) return { lack: "a login form stands at the address" }
    const heading = await errorHeadingOf(page)
    if (heading !== undefined) return { lack: `the page at the address is an error page ("${heading}")` }
  }
  const [write] = trail.lost
  if (write !== undefined) {
    const fate = trail.mayWrite ? "was turned down or lost" : 'was held back, since the persona lacks "writes: true"'
    return { lack: `the page shows success, but ${write} ${fate}`, doubt: "blocked" }
  }
  const echo = echoIn(success, trail.typed, new URL(page.url()))
  if (echo === undefined) return {}
  return { lack: `the page shows "${echo}", but the model had typed that itself`, doubt: "unverified" }
}
