import * as Effect from "effect/Effect"
import type { Frame } from "../../schemas/frame.ts"
import type { Acting, ActionCall, Looking, StepContext } from "../../schemas/step.ts"
import { settle, type Settled } from "../browser/settle.ts"
import type { Tab } from "../browser/tab.ts"
import { sentence, type StepFault } from "../calls/call.ts"
import { messageOf } from "../errors.ts"
import { prepareAction } from "../recipe/actions.ts"
import type { Recipe } from "../recipe/recipe.ts"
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
})

class ActionFailed extends Error {}

/** Performs actions in one tab, and remembers them. */
export class Actor {
  readonly #tab: Tab
  readonly #recipe: Recipe
  readonly #limits: ViewLimits
  readonly performed: Array<ActionCall> = []
  /** How the page stood after the last action. */
  settled: Settled | undefined

  constructor(tab: Tab, recipe: Recipe, limits: ViewLimits) {
    this.#tab = tab
    this.#recipe = recipe
    this.#limits = limits
  }

  async settle(signal: AbortSignal, scroll = false): Promise<Settled> {
    return (this.settled = await settle(this.#tab, { budget: this.#limits.settle, scroll, signal }))
  }

  async #perform(call: ActionCall, context: StepContext): Promise<void> {
    const tab = this.#tab
    const { action, options, where } = prepareAction(this.#recipe, call)
    const page = tab.lend()
    page.setDefaultTimeout(this.#limits.settle)
    page.setDefaultNavigationTimeout(this.#limits.view)
    const { top } = tab.documents
    this.performed.push(call)
    try {
      await action.run(options, looking(tab, context))
    } catch (cause) {
      const outside = tab.refused && `it leads to ${tab.refused.origin}, which is outside the site. Add that to "allow"`
      const subject = `The action "${action.name}"${where === undefined ? "" : ` at ${where}`}`
      throw new ActionFailed(sentence(`${subject} failed: ${outside ?? messageOf(cause)}`), { cause })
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
