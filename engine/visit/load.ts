import * as Effect from "effect/Effect"
import type { PageScript } from "../../schemas/frame.ts"
import type { ActionCall } from "../../schemas/step.ts"
import surveySource from "../browser/page/survey.ts?script"
import type * as Surveying from "../browser/page/survey.ts"
import { settle, type Settled } from "../browser/settle.ts"
import type { Tab } from "../browser/tab.ts"
import { spanOf } from "../calls/call.ts"
import { Run } from "../run/current.ts"
import {
  judgeChallenge,
  judgeDeparture,
  judgeResponse,
  judgeWall,
  notHtml,
  rejectsForm,
  type Asked,
} from "./landing.ts"
import type { ViewLimits } from "./limits.ts"
import { inTab, Unreached, type Shortfall } from "./unreached.ts"
import { wholenessOf, type Wholeness } from "./wholeness.ts"

export const surveying: PageScript<typeof Surveying> = { source: surveySource }

/** A tab that shows a settled page. */
export interface Arrival extends Wholeness {
  readonly tab: Tab
  /** `committedUrl` is the address that the document came from. Its script may have changed `url` since. */
  readonly survey: Surveying.Survey & { readonly committedUrl: string }
  /** The status with which the server has turned down a form, where the page is that answer. */
  readonly rejection?: number
  /** What led from the page as loaded to this state. */
  readonly actions?: ReadonlyArray<ActionCall>
  /** What was announced on the way. */
  readonly heard?: ReadonlyArray<string>
}

function stopAt(shortfall: Shortfall | undefined): void {
  if (shortfall) throw new Unreached(shortfall)
}

/** The statuses under which a bot wall is served. Only the page tells it from a plain refusal. */
const CHALLENGING = new Set([403, 429, 503])

async function judgeDocument(tab: Tab, asked: Asked, loaderId: string, error?: string): Promise<Shortfall | undefined> {
  const request = tab.traffic.document(loaderId)
  const { response } = request ?? {}
  const fault = request?.error ?? error
  if (response && fault === undefined && CHALLENGING.has(response.status) && response.mimeType === "text/html") {
    while (!(tab.isParsed && tab.documents.top.loaderId === loaderId) && !tab.isBroken) await tab.nextChange(1000)
    const challenge = judgeChallenge(await tab.documents.top.call(surveying, "survey"))
    if (challenge) return challenge
  }
  if (response && fault === undefined && rejectsForm(asked, response)) return undefined
  const refusal = response && judgeResponse(asked, response)
  if (refusal || fault === undefined) return refusal
  if (fault.includes("ERR_INVALID_AUTH_CREDENTIALS"))
    return judgeResponse(asked, { status: 401, mimeType: "", headers: {} })
  const reason = `The page could not be loaded: ${tab.traffic.explain(request?.url ?? asked.url.href, fault)}.`
  if (tab.traffic.isBlocked(request ?? { url: asked.url.href })) return { reason }
  // A loop of redirects is how some applications meet a stale cookie.
  return fault.includes("TOO_MANY_REDIRECTS") ? { reason, doubtsLogin: true } : { reason, retry: "soon" }
}

/** Judges the page that a tab has settled on, by a load or by actions. Throws `Unreached` if it is no page to audit. */
export async function arrive(tab: Tab, asked: Asked, settled: Settled): Promise<Arrival> {
  const { top } = tab.documents
  if (tab.refused) stopAt(judgeDeparture(asked, tab.refused))
  stopAt(await judgeDocument(tab, asked, top.loaderId, top.unreachableUrl && "net::ERR_FAILED"))
  const survey = await top.call(surveying, "survey")
  if (!survey.url.startsWith("http")) stopAt({ reason: `The browser shows ${survey.url}, not a page of the site.` })
  stopAt(judgeChallenge(survey))
  const arrival = { tab, survey: { ...survey, committedUrl: top.url }, ...wholenessOf(tab.traffic, settled) }
  const response = tab.traffic.document(top.loaderId)?.response
  if (!response || !rejectsForm(asked, response)) return arrival
  const notes = [`The server answered the form with ${response.status}.`, ...arrival.notes]
  return { ...arrival, notes, rejection: response.status }
}

export function lateness(tab: Tab, deadline: number): Shortfall {
  const [awaited] = tab.traffic.unanswered.filter(
    ({ type }) => type === "Document" || type === "Script" || type === "Stylesheet",
  )
  const within = `within ${spanOf(deadline)}`
  const advice = "If it only needs longer, raise limits.viewTimeout."
  if (!awaited)
    return { reason: `The page did not come to rest ${within}: one of its scripts may never end. ${advice}` }
  const retry = awaited.response ? undefined : "once"
  return { reason: `The page did not load ${within}: it was still waiting for ${awaited.url}. ${advice}`, retry }
}

/** Takes a blank tab to a page, and lets it settle. */
export const load = Effect.fnUntraced(function* (
  tab: Tab,
  asked: Asked,
  limits: ViewLimits,
): Effect.fn.Return<Arrival, Unreached, Run> {
  const { pace } = yield* Run
  yield* Effect.promise((signal) => pace.turn(signal))
  return yield* inTab(
    tab,
    limits.view,
    () => lateness(tab, limits.view),
    async (signal) => {
      const blank = tab.documents.top
      const { loaderId = "", errorText, isDownload } = await tab.navigate(asked.url)
      if (tab.refused) stopAt(judgeDeparture(asked, tab.refused))
      if (isDownload) stopAt(notHtml("a download"))
      while (errorText === undefined && tab.documents.top === blank && !signal.aborted) await tab.nextChange(1000)
      // With no answer on record, an error page could pass for the page.
      const unheard = tab.traffic.document(loaderId)?.response ? undefined : "net::ERR_FAILED"
      stopAt(await judgeDocument(tab, asked, loaderId, errorText ?? unheard))
      const arrival = await arrive(tab, asked, await settle(tab, { budget: limits.settle, scroll: true, signal }))
      stopAt(judgeWall(asked, arrival.survey))
      const { modal } = arrival.survey
      if (modal === undefined) return arrival
      const covered = `The dialog "${modal}" covered the page on load. Close it in an "auth" step, or store what keeps it shut.`
      return { ...arrival, unchecked: [...arrival.unchecked, covered] }
    },
  )
})
