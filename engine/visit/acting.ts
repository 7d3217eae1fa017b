import * as Effect from "effect/Effect"
import { setTimeout as sleep } from "node:timers/promises"
import type { Frame } from "../../schemas/frame.ts"
import { sentence } from "../../schemas/sentence.ts"
import type { Acting, ActionCall, ActionContext, Looking, StepContext } from "../../schemas/step.ts"
import { settle, type Settled } from "../browser/settle.ts"
import type { Tab } from "../browser/tab.ts"
import type { StepFault } from "../calls/call.ts"
import type { Stopwatch } from "../calls/stopwatch.ts"
import { messageOf } from "../errors.ts"
import type { Pace } from "../network/pace.ts"
import { prepareAction, type PreparedAction } from "../recipe/actions.ts"
import type { Recipe } from "../recipe/recipe.ts"
import { isDestructive } from "../site/destructive.ts"
import { noteSecrets, recordOf } from "./action-record.ts"
import { Hearing, type Heard } from "./hearing.ts"
import type { ViewLimits } from "./limits.ts"
import { lateness } from "./load.ts"
import { pictureOf } from "./picture.ts"
import { breakdownOf, inTab, Unreached } from "./unreached.ts"
import { Watchdog } from "./watchdog.ts"

/** A step's context with a tab's page in it. The page is lent only if the step asks for it. */
export const looking = <Context extends object>(tab: Tab, context: Context): Context & Looking => ({
  ...context,
  get page() {
    return tab.lend()
  },
  get frame(): Frame {
    return tab.documents.top
  },
  holdWrites: (options) => tab.holdWrites(options),
  isDestructive,
})

/** The site, not the step, has stopped the work. Its message is a whole sentence. */
export class Obstacle extends Error {}

/** In milliseconds: time for an action that has run out of time to say why. */
const GRACE = 1000
const DEAF = (): { reason: string } => ({ reason: "The page stopped answering while a check listened to it." })

/** These touch nothing in a page, so a form that is sent after them alone is the page's own doing. */
const HANDS_OFF = new Set(["goto", "wait", "storage"])

const AT_REST: Settled = { isAtRest: true, looksUnfinished: false }

/** Resolves when the run's pace lets a `goto` ask for its page. */
type Turn = (signal: AbortSignal) => Promise<void>

/** The wait is the site's doing, so it does not count against the step's deadline. */
export const turnIn =
  (pace: Pace, stopwatch: Stopwatch): Turn =>
  (signal) =>
    stopwatch.without(() => pace.turn(signal))

/** Performs actions in one tab, and remembers them. */
export class Actor {
  readonly #tab: Tab
  readonly #recipe: Recipe
  readonly #limits: ViewLimits
  readonly #turn: Turn | undefined
  /** The latest action, as a message names it. */
  #subject = ""
  /** As the results may show them. */
  readonly performed: Array<ActionCall> = []
  readonly #hearing: Hearing
  /** The page is as it was loaded: no action has been performed in it since. */
  isUntouched = true
  /** The loader ids of the pages that actions have worked. */
  readonly #worked = new Set<string | undefined>()

  constructor(tab: Tab, recipe: Recipe, limits: ViewLimits, turn?: Turn) {
    this.#tab = tab
    this.#recipe = recipe
    this.#limits = limits
    this.#turn = turn
    this.#hearing = new Hearing(tab, recipe)
  }

  async settle(signal: AbortSignal, scroll = false): Promise<Settled> {
    // A blank tab is never parsed, and has nothing to wait for.
    if (this.#tab.documents.top.url === "about:blank" && !this.#isLeaving) return AT_REST
    return settle(this.#tab, { budget: this.#limits.settle, scroll, signal })
  }

  /** Lets the recipe's checks listen to what the next actions announce. */
  get listen(): Effect.Effect<void, Unreached> {
    return inTab(this.#tab, this.#limits.view, DEAF, () => this.#hearing.start())
  }

  /** Ends the listening. */
  get heard(): Effect.Effect<Heard, Unreached> {
    return inTab(this.#tab, this.#limits.view, DEAF, () => this.#hearing.stop())
  }

  /** Whether the page shown is the server's answer to a form that these actions have submitted. */
  get hasSubmitted(): boolean {
    const { traffic, documents } = this.#tab
    const request = traffic.document(documents.top.loaderId)
    return request !== undefined && this.#worked.has(request.sentFrom) && traffic.isSubmission(request)
  }

  get #isLeaving(): boolean {
    return this.#tab.traffic.isNavigating(this.#tab.documents.top.id)
  }

  #failure(reason: string, cause?: unknown): Obstacle {
    const { refused } = this.#tab
    const outside = refused && `it leads to ${refused.origin}, which is outside the site. Add that to "allow"`
    return new Obstacle(sentence(`${this.#subject} failed: ${outside ?? reason}`), { cause })
  }

  /** Throws if the last action has led somewhere that the run may not go. */
  assertOnSite(): void {
    if (this.#tab.refused && this.performed.length > 0) throw this.#failure("")
  }

  async #run(
    prepared: PreparedAction,
    context: StepContext,
    watchdog: Watchdog,
    disclosed: Set<string>,
  ): Promise<void> {
    const tab = this.#tab
    const { signal } = context
    const { top } = tab.documents
    const rest = async (scroll = false): Promise<void> => {
      watchdog.restart()
      await this.settle(signal, scroll)
      watchdog.restart()
    }
    const powers: Omit<ActionContext, keyof (Looking & StepContext)> = {
      timeout: this.#limits.settle,
      settle: () => rest(),
      pause(milliseconds) {
        watchdog.restart(milliseconds)
        return sleep(milliseconds, undefined, { signal })
      },
      disclose: (option) => void disclosed.add(option),
    }
    await prepared.action.run(prepared.options, looking(tab, { ...context, ...powers }))
    await rest()
    // A new page is owed its lazy content. On the same page, scrolling would close what the action has opened.
    if (tab.documents.top !== top) await rest(true)
  }

  async #perform(call: ActionCall, context: StepContext): Promise<void> {
    const { view, settle: patience } = this.#limits
    context.signal.throwIfAborted()
    this.assertOnSite()
    const prepared = prepareAction(this.#recipe, call)
    const { action, where } = prepared
    this.#subject = `The action "${action.name}"${where === undefined ? "" : ` at ${where}`}`
    if (action.name === "goto") await this.#turn?.(context.signal)
    const page = this.#tab.lend()
    page.setDefaultTimeout(patience)
    page.setDefaultNavigationTimeout(view)
    const watchdog = new Watchdog(view + GRACE)
    const disclosed = new Set<string>()
    const { top } = this.#tab.documents
    if (!HANDS_OFF.has(action.name)) this.#worked.add(top.loaderId)
    try {
      await watchdog.watch(() => this.#run(prepared, context, watchdog, disclosed))
    } catch (cause) {
      if (!watchdog.hasFired) throw this.#failure(messageOf(cause), cause)
      this.#tab.isBroken = true
      throw this.#failure(lateness(this.#tab, view).reason.replace(/^The/, "the"))
    } finally {
      this.isUntouched = this.#tab.documents.top !== top || (this.isUntouched && action.name === "wait")
      this.performed.push(recordOf(prepared, disclosed))
      noteSecrets(prepared, disclosed, this.#tab.secrets)
    }
  }

  context<Context extends StepContext>(context: Context): Context & Acting {
    const { site, folder, signal } = context
    const perform: Acting["perform"] = async (actions) => {
      for (const call of actions) await this.#perform(call, { site, folder, signal })
    }
    return looking(this.#tab, { ...context, perform })
  }
}

/** What a step's fault means for the view that it was leading to. An action's own sentence says more than the step's. */
export const stoppedBy = Effect.fnUntraced(function* (tab: Tab, fault: StepFault): Effect.fn.Return<never, Unreached> {
  if (tab.hasCrashed) return yield* breakdownOf(tab)
  if (fault.cause instanceof Unreached) return yield* fault.cause
  const picture = yield* pictureOf(tab)
  tab.isBroken ||= fault.isLate === true
  return yield* new Unreached({
    reason: fault.cause instanceof Obstacle ? fault.cause.message : fault.message,
    picture,
  })
})
