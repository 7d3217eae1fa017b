import { setTimeout as sleep } from "node:timers/promises"
import type { Page } from "playwright"
import type { Acting, StepContext } from "../../schemas/step.ts"
import { Tab, type TabRules } from "../browser/tab.ts"
import type { Recipe } from "../recipe/recipe.ts"
import { Actor } from "../visit/acting.ts"
import type { ViewLimits } from "../visit/limits.ts"

/** In milliseconds. The browser tells of a new window a moment after the page has asked for it. */
const OPENING = 50

/** Acts in a sign-in's tab, or in the window that it has opened, for as long as that stays open. */
export class PopUpActor {
  readonly #opener: Actor
  readonly #recipe: Recipe
  readonly #rules: TabRules
  readonly #limits: ViewLimits
  readonly #pages: Array<Page> = []
  readonly #actors = new Map<Page, Actor>()
  #asked = 0

  constructor(tab: Tab, rules: TabRules, recipe: Recipe, limits: ViewLimits) {
    this.#opener = new Actor(tab, recipe, limits)
    this.#recipe = recipe
    this.#rules = rules
    this.#limits = limits
    tab.session.on("Page.windowOpen", () => this.#asked++)
    tab.lend().on("popup", (page) => this.#pages.push(page))
  }

  async #popUp(): Promise<Page | undefined> {
    const deadline = performance.now() + this.#limits.settle
    while (this.#pages.length < this.#asked && performance.now() < deadline) await sleep(OPENING)
    this.#asked = this.#pages.length
    return this.#pages.findLast((page) => !page.isClosed())
  }

  async #actorIn(page: Page): Promise<Actor> {
    const known = this.#actors.get(page)
    if (known) return known
    const tab = await Tab.attach(page, undefined, this.#rules, undefined)
    // Its first document began to load before the tab could hear of it.
    await page.waitForLoadState("domcontentloaded", { timeout: this.#limits.view })
    tab.isParsed = tab.isLoaded = true
    const actor = new Actor(tab, this.#recipe, this.#limits)
    this.#actors.set(page, actor)
    return actor
  }

  context(context: StepContext): StepContext & Acting {
    const perform: Acting["perform"] = async (actions) => {
      for (const action of actions) {
        const popUp = await this.#popUp()
        const actor = popUp ? await this.#actorIn(popUp) : this.#opener
        try {
          await actor.context(context).perform([action])
        } catch (error) {
          // The last action in a pop-up closes it.
          if (!popUp?.isClosed()) throw error
        }
      }
    }
    return Object.assign(this.#opener.context(context), { perform })
  }

  /** Gives a pop-up the time to hand over its login and close, and then lets the opener come to rest. */
  async settle(signal: AbortSignal): Promise<void> {
    const popUp = await this.#popUp()
    await popUp?.waitForEvent("close", { timeout: this.#limits.settle }).catch(() => {})
    await this.#opener.settle(signal)
  }
}
