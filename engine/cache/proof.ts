import type { PageScript } from "../../schemas/frame.ts"
import type { Tab } from "../browser/tab.ts"
import { digestOf } from "../ids.ts"
import type { Site } from "../site/site.ts"
import stateSource from "./page/state.ts?script"
import type * as Stating from "./page/state.ts"
import { hasScript, identityOf, introductionIn, namesHost, resourceOf, type Resource } from "./resources.ts"

export const stating: PageScript<typeof Stating> = { source: stateSource }

export interface Made {
  /** The top document comes first. */
  readonly resources: ReadonlyArray<Resource>
  readonly isScriptless: boolean
  readonly namesHost: boolean
  /** Later requests then depend on earlier answers, as only a browser can repeat. */
  readonly hasCookies: boolean
}

/** What decides the results of a view that a tab shows. */
export interface Proof extends Made {
  readonly digest: string
  /** Of the documents' state, if that may yet change by itself. */
  readonly restless?: string
}

/** What a tab's page has been made from so far. Rejects if that cannot be known. */
export async function madeOf(tab: Tab, site: Site): Promise<Made> {
  if (!tab.received) throw new Error("The tab keeps no responses.")
  const exchanges = await tab.received.exchanges()
  const introduction = exchanges[0] ? introductionIn(exchanges[0]) : {}
  const resources = exchanges.map((exchange) => resourceOf(exchange, site, introduction))
  return {
    resources: [...new Map(resources.map((each) => [identityOf(each), each])).values()],
    // A document with no address of its own has its source in an attribute, where a script may be spelt in any way.
    isScriptless: !exchanges.some(hasScript) && tab.documents.all.every(({ url }) => url.startsWith("http")),
    namesHost: exchanges.some((exchange) => namesHost(exchange, site)),
    hasCookies: tab.traffic.cookiesSet.size > 0,
  }
}

export async function stateOf(tab: Tab): Promise<{ readonly digest: string; readonly mayChange: boolean }> {
  const states = await Promise.all(tab.documents.all.map((document) => document.call(stating, "state")))
  return {
    digest: states.map(({ text }) => digestOf(text)).join(),
    mayChange: states.some(({ mayChange }) => mayChange),
  }
}

/** With no script and no action, the DOM follows from the resources, and is not read. */
export async function proofOf(tab: Tab, site: Site, isAsLoaded: boolean): Promise<Proof> {
  const made = await madeOf(tab, site)
  const state = made.isScriptless && isAsLoaded ? undefined : await stateOf(tab)
  return {
    ...made,
    digest: digestOf([made.resources.map(identityOf).sort(), state?.digest]),
    restless: state?.mayChange ? state.digest : undefined,
  }
}
