import type * as Effect from "effect/Effect"
import type * as Scope from "effect/Scope"
import type { ElementRef, Frame } from "../../schemas/frame.ts"
import type { ReaderContext } from "../../schemas/reader.ts"
import type { View } from "../../schemas/results.ts"
import type { ActionCall, StepContext } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import type { Site } from "../site/site.ts"
import type { Actor } from "./acting.ts"
import { describe } from "./describe.ts"
import { judgeWall, withoutQuery } from "./landing.ts"
import type { ViewLimits } from "./limits.ts"
import { arrive, lateness, type Arrival } from "./load.ts"
import { breakdownOf, Unreached } from "./unreached.ts"
import { Watchdog } from "./watchdog.ts"

/** A command's own work on a view. It gives what it could not look at, each as a sentence. */
export type Attendant = (seat: Seat) => Effect.Effect<ReadonlyArray<string>, Error, Scope.Scope>

/** The tab does not show the page that was asked for. The message says why. */
export class NotThePage extends Error {}

interface Parts {
  readonly view: Pick<View, "id" | "url" | "device" | "state">
  readonly arrival: Arrival
  readonly site: Site
  readonly limits: ViewLimits
  readonly context: StepContext
  readonly actor: Actor
}

/** A view that the engine has reached, lent to a command. Whatever page the tab goes on to is judged as the first was. */
export class Seat implements ReaderContext {
  readonly view: Parts["view"]
  readonly tab: Tab
  readonly site: Site
  /** Aborts when the view is given back. */
  readonly signal: AbortSignal
  /** What the page lacks, each as a sentence. */
  unchecked: ReadonlyArray<string>
  readonly #parts: Parts
  #verdict: { readonly frame: Frame; readonly reason?: string | undefined }

  constructor(parts: Parts) {
    this.#parts = parts
    this.view = parts.view
    this.tab = parts.arrival.tab
    this.site = parts.site
    this.signal = parts.context.signal
    this.unchecked = parts.arrival.unchecked
    this.#verdict = { frame: this.frame }
  }

  get frame(): Frame {
    return this.tab.documents.top
  }

  /** Whether the tab shows a page that has been judged, and found fit to read. */
  get isFit(): boolean {
    return this.#verdict.frame === this.frame && this.#verdict.reason === undefined
  }

  /** Takes the page for what it is, though it may be a wall or an error page. */
  accept(): void {
    this.#verdict = { frame: this.frame }
  }

  /** The seat has no deadline, so each piece of work has one: time for an action and for what follows it. */
  async within<A>(work: () => Promise<A>): Promise<A> {
    const { tab } = this
    // The page may have tried to leave by itself, which is not this work's doing.
    tab.refused = undefined
    const deadline = 2 * this.#parts.limits.view
    const watchdog = new Watchdog(deadline)
    const { promise, resolve, reject } = Promise.withResolvers<A>()
    const stopListening = tab.onCrash(() => reject(new NotThePage(breakdownOf(tab).reason)))
    watchdog
      .watch(async () => resolve(await work()))
      .catch((error: unknown) => {
        tab.isBroken ||= watchdog.hasFired
        reject(watchdog.hasFired ? new NotThePage(lateness(tab, deadline).reason) : error)
      })
    return promise.finally(stopListening)
  }

  #assertOnSite(): void {
    const { refused } = this.tab
    this.tab.refused = undefined
    if (refused) throw new NotThePage(`It leads to ${withoutQuery(refused)}, outside the site, so it was not followed.`)
  }

  readonly perform = async (actions: ReadonlyArray<ActionCall>): Promise<void> => {
    const { actor, context } = this.#parts
    await actor
      .context(context)
      .perform(actions)
      .finally(() => this.#assertOnSite())
  }

  /** Why the page that the tab shows is not the one that was asked for, if it is not. */
  async #judge(given: URL | undefined): Promise<string | undefined> {
    const { tab } = this
    // A new page is owed its lazy content.
    const settled = await this.#parts.actor.settle(this.signal, true)
    const { top } = tab.documents
    const asked = { url: given ?? new URL(tab.traffic.document(top.loaderId)?.askedUrl ?? top.url), isNamed: true }
    try {
      const { survey, unchecked } = await arrive(tab, asked, settled)
      this.unchecked = unchecked
      return judgeWall(asked, survey)?.reason
    } catch (error) {
      if (error instanceof Unreached) return error.reason
      throw error
    }
  }

  /** `asked` is the address that the tab has just been sent to, where that is known. */
  async settle(asked?: URL): Promise<void> {
    await this.#parts.actor.settle(this.signal)
    this.#assertOnSite()
    if (asked || this.#verdict.frame !== this.frame)
      this.#verdict = { reason: await this.#judge(asked), frame: this.frame }
    if (this.#verdict.reason !== undefined) throw new NotThePage(this.#verdict.reason)
  }

  async selectorOf(element: ElementRef): Promise<string> {
    const [sighting] = await describe(this.tab, "", [{ rule: "", impact: "minor", message: "", element }], [])
    return sighting?.selector ?? ""
  }
}
