import * as Effect from "effect/Effect"
import type { Frame } from "../../schemas/frame.ts"
import type { Acting, ActionCall, Looking, StepContext } from "../../schemas/step.ts"
import { settle, type Settled } from "../browser/settle.ts"
import type { Tab } from "../browser/tab.ts"
import { sentence, type StepFault } from "../calls/call.ts"
import { messageOf } from "../errors.ts"
import { prepareAction } from "../recipe/actions.ts"
import type { Recipe } from "../recipe/recipe.ts"
import { isDestructive } from "../site/destructive.ts"
import { recordOf } from "./action-record.ts"
import type { ViewLimits } from "./limits.ts"
import { pictureOf } from "./picture.ts"
import { crashed, Unreached } from "./unreached.ts"

/** A step's context with a tab's page in it. The page is lent only if the step asks for it. */
export const looking = <Context extends object>(tab: Tab, context: Context): Context & Looking => ({
  ...context,
  get page() {
    return tab.lend()
  },
  get frame(): Frame {
    return tab.documents.top
  },
  holdWrites: () => tab.holdWrites(),
  isDestructive,
})

class ActionFailed extends Error {}

const AT_REST: Settled = { isAtRest: true, looksUnfinished: false }

/** Performs actions in one tab, and remembers them. */
export class Actor {
  readonly #tab: Tab
  readonly #recipe: Recipe
  readonly #limits: ViewLimits
  /** The latest action, as a message names it. */
  #subject = ""
  /** As the results may show them. */
  readonly performed: Array<ActionCall> = []

  constructor(tab: Tab, recipe: Recipe, limits: ViewLimits) {
    this.#tab = tab
    this.#recipe = recipe
    this.#limits = limits
  }

  async settle(signal: AbortSignal, scroll = false): Promise<Settled> {
    // A blank tab is never parsed, and has nothing to wait for.
    if (this.#tab.documents.top.url === "about:blank" && !this.#isLeaving) return AT_REST
    return settle(this.#tab, { budget: this.#limits.settle, scroll, signal })
  }

  get #isLeaving(): boolean {
    return this.#tab.traffic.isNavigating(this.#tab.documents.top.id)
  }

  #failure(reason: string, cause?: unknown): ActionFailed {
    const { refused } = this.#tab
    const outside = refused && `it leads to ${refused.origin}, which is outside the site. Add that to "allow"`
    return new ActionFailed(sentence(`${this.#subject} failed: ${outside ?? reason}`), { cause })
  }

  /** Throws if the last action has led somewhere that the run may not go. */
  assertOnSite(): void {
    if (this.#tab.refused && this.performed.length > 0) throw this.#failure("")
  }

  async #perform(call: ActionCall, context: StepContext): Promise<void> {
    const tab = this.#tab
    context.signal.throwIfAborted()
    this.assertOnSite()
    const prepared = prepareAction(this.#recipe, call)
    const { action, options, where } = prepared
    this.#subject = `The action "${action.name}"${where === undefined ? "" : ` at ${where}`}`
    const page = tab.lend()
    page.setDefaultTimeout(this.#limits.settle)
    page.setDefaultNavigationTimeout(this.#limits.view)
    const { top } = tab.documents
    const disclosed = new Set<string>()
    const own = {
      timeout: this.#limits.settle,
      settle: async (): Promise<void> => void (await this.settle(context.signal)),
      disclose: (option: string): void => void disclosed.add(option),
    }
    try {
      await action.run(options, looking(tab, { ...context, ...own }))
    } catch (cause) {
      throw this.#failure(messageOf(cause), cause)
    } finally {
      this.performed.push(recordOf(prepared, disclosed))
    }
    await this.settle(context.signal)
    // A new page is owed its lazy content. On the same page, scrolling would close what the action has opened.
    if (tab.documents.top !== top) await this.settle(context.signal, true)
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
  if (tab.hasCrashed) return yield* crashed("the tab crashed")
  if (fault.cause instanceof Unreached) return yield* fault.cause
  const picture = yield* pictureOf(tab)
  tab.isBroken ||= fault.isLate === true
  return yield* new Unreached({
    reason: fault.cause instanceof ActionFailed ? fault.cause.message : fault.message,
    picture,
  })
})
