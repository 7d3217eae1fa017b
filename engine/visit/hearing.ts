import * as Schema from "effect/Schema"
import type { Listener } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import * as Answers from "../calls/answers.ts"
import { sentence } from "../../schemas/sentence.ts"
import { messageOf } from "../errors.ts"
import { stepsOf, type Recipe } from "../recipe/recipe.ts"
import { withoutEchoes } from "../secrets/echoes.ts"

export interface Heard {
  /** Absent if no check listens. */
  readonly heard?: ReadonlyArray<string>
  /** The faults of listeners, which leave it unknown what was said. */
  readonly unheard: ReadonlyArray<string>
}

/** What the recipe's checks hear in one tab while actions are performed. */
export class Hearing {
  readonly #tab: Tab
  readonly #recipe: Recipe
  #listeners: Array<{ step: string; listener: Promise<Listener> }> = []
  #heard: Array<string> = []
  readonly #faults = new Set<string>()

  constructor(tab: Tab, recipe: Recipe) {
    this.#tab = tab
    this.#recipe = recipe
  }

  /** What the page has said until now is not the actions' doing, and is dropped. */
  async start(): Promise<void> {
    this.#faults.clear()
    this.#listeners = stepsOf(this.#recipe, "check").flatMap(({ step, options }) =>
      step.listen ? [{ step: step.name, listener: (async () => step.listen?.(options) as Listener)() }] : [],
    )
    await this.catchUp()
    this.#heard = []
  }

  async catchUp(isLast = false): Promise<void> {
    const asked = this.#listeners.map(async ({ step, listener }) => {
      try {
        const said = await (await listener)({ frame: this.#tab.documents.top, isLast })
        return Schema.decodeUnknownSync(Answers.Said)(said)
      } catch (error) {
        this.#faults.add(sentence(`The step "${step}" failed while it listened: ${messageOf(error)}`))
        return []
      }
    })
    this.#heard = this.#heard.concat(...(await Promise.all(asked)))
  }

  async stop(): Promise<Heard> {
    await this.catchUp(true)
    const heard = this.#listeners.length > 0 ? withoutEchoes(this.#heard, this.#tab.secrets) : undefined
    this.#listeners = []
    return { heard, unheard: [...this.#faults] }
  }
}
