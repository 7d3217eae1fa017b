import { HELD_ALREADY } from "../../schemas/condition.ts"
import { DEFAULT_MAX_STEPS } from "../../schemas/persona/definition.ts"
import { quoted } from "../../schemas/persona/snapshot.ts"
import type { ActionCall, Model, ModelFault, Travelled } from "../../schemas/step.ts"
import { abridged } from "../../schemas/text.ts"
import { citesStandard, givesVerdict } from "../../schemas/verdicts.ts"
import { answerSchema, choicesOf, type Answer } from "./answer.ts"
import { deedOf } from "./deed.ts"
import type { Context, Options } from "./options.ts"
import { promptOf, systemOf } from "./prompt.ts"
import type { Proof } from "./proof.ts"
import { Muddle, Refusal } from "./refusal.ts"
import { replayOf } from "./replay.ts"
import { Walk } from "./walk.ts"

// The loop: show the page, take one action, test the condition, run the checks.

/** Of answers in a row that name no action, and of one choice in one state. */
const PATIENCE = 3
const LONGEST_REMARK = 400
/** Another try may go better after these. */
const SLIPS = new Set<ModelFault["kind"]>(["nonsense", "cut-off"])

const HELD_UNAIDED: Travelled = {
  outcome: "unverified",
  reason: "Its success condition came to hold before any action of the persona had worked, so it proves nothing.",
}

/** A model's words, unless they pass for a verdict on accessibility. */
function remarkOf(text: string | undefined): string | undefined {
  const remark = text?.replace(/\s+/g, " ").trim()
  if (!remark || givesVerdict(remark) || citesStandard(remark)) return undefined
  return abridged(remark, LONGEST_REMARK)
}

interface Turn {
  readonly actions: ReadonlyArray<ActionCall>
  readonly summary?: string
  readonly troubles: ReadonlyArray<string>
  /** Why the answer named no action, if it did not. */
  readonly muddle?: string
}

/** One journey of a persona. */
class Attempt {
  readonly #options: Options
  readonly #context: Context
  readonly #model: Model
  readonly #walk: Walk
  readonly #history: Array<string> = []
  /** How often each choice has been made in each state. */
  readonly #choices = new Map<string, number>()
  #memory: string | undefined
  #proof: Proof | undefined
  /** The last time that the condition held and proved nothing. */
  #doubted: Proof | undefined

  constructor(options: Options, context: Context, model: Model, walk: Walk, proof: Proof | undefined) {
    this.#options = options
    this.#context = context
    this.#model = model
    this.#walk = walk
    this.#proof = proof
  }

  /** `why` is a sentence. */
  #stopped(why: string, isClaim = false): Travelled {
    const { held } = this.#walk
    const ending = held && !this.#doubted ? `${why} ${held} was held back: to send it, set "writes: true".` : why
    const { lack, doubt = "blocked" } = this.#doubted ?? this.#proof ?? {}
    const finding = doubt === "blocked" ? "It did not succeed" : "Its success is not proven"
    if (lack !== undefined) return { outcome: doubt, reason: `${ending} ${finding}: ${lack}.` }
    if (!isClaim) return { outcome: "blocked", reason: ending }
    return { outcome: "unverified", reason: `${ending} There is no "success" condition to test that by.` }
  }

  /** Whether the browser shows that the goal has been reached. */
  async #holds(): Promise<boolean> {
    this.#proof = await this.#walk.prove()
    if (this.#proof?.doubt) this.#doubted = this.#proof
    return this.#proof !== undefined && this.#proof.lack === undefined
  }

  async #timesChosen({ action, ref, text, keys, direction }: Answer): Promise<number> {
    const { address, snapshot } = this.#walk
    const scrolled = await this.#context.frame.evaluate(({ window }) => Math.round(window.scrollY)).catch(() => 0)
    // A page that is loaded again has new refs, so an element counts by its place.
    const page = snapshot.text.replace(/ \[ref=\w+\]/g, (mark) => (mark === ` [ref=${ref}]` ? "*" : ""))
    const key = JSON.stringify([address, scrolled, page, action, text, keys, direction])
    this.#choices.set(key, (this.#choices.get(key) ?? 0) + 1)
    return this.#choices.get(key) as number
  }

  async #take(answer: Answer): Promise<Turn> {
    try {
      const deed = await deedOf(answer, this.#walk.scene)
      if (deed) {
        const { shown, troubles } = await this.#walk.act(deed)
        return { actions: [shown], troubles }
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      const muddle = error instanceof Muddle ? error.message : undefined
      return { actions: [], summary: `Refused: ${answer.action}`, troubles: [error.message], muddle }
    }
    // The page may have answered while the model thought.
    await this.#walk.read()
    const stop = answer.done ? "Claims to be done" : "Gives up"
    return { actions: [], summary: answer.action === "finish" ? stop : "Looks at the page", troubles: [] }
  }

  async #record(step: number, turn: Turn, answer: Answer | undefined, warning = ""): Promise<void> {
    const { conceal } = this.#walk.wallet
    const { actions, summary } = turn
    const trouble = conceal(turn.troubles.join(" ")).slice(0, LONGEST_REMARK) || undefined
    const did = summary ?? quoted(conceal(JSON.stringify(actions[0])).replaceAll('"', "'"))
    const result = trouble === undefined ? "" : `: ${quoted(trouble)}`
    this.#history.push(`${step}. ${did}, then at ${quoted(conceal(this.#walk.address), 100)}${result}${warning}`)
    const thought = remarkOf(answer?.thought)
    await this.#context.record({ actions, summary, thought, trouble }, remarkOf(answer?.observation))
  }

  async run(): Promise<Travelled> {
    const [options, walk] = [this.#options, this.#walk]
    const { page, frame } = this.#context
    const { maxSteps = DEFAULT_MAX_STEPS } = options
    const choices = choicesOf(options, await frame.evaluate(({ window }) => window.matchMedia("(hover)").matches))
    const question = { system: systemOf(options, choices, walk.wallet.listing), schema: answerSchema(choices) }
    const { conceal } = walk.wallet

    for (let step = 1, muddles = 0; step <= maxSteps; step++) {
      const seen = { address: conceal(walk.address), title: conceal(await page.title()), snapshot: walk.snapshot.text }
      const prompt = promptOf({ step, maxSteps, history: this.#history, memory: this.#memory, ...seen })
      const { answer, fault } = await this.#model.ask<Answer>({ ...question, prompt })
      if (fault && !SLIPS.has(fault.kind)) return { outcome: "failed", reason: fault.message }
      this.#memory = answer?.memory || this.#memory

      // A timer or a check may have brought it about since the start.
      if (walk.isIdle && (await this.#holds())) return HELD_UNAIDED

      const times = answer ? await this.#timesChosen(answer) : 0
      const turn = answer
        ? await this.#take(answer)
        : { actions: [], summary: "No usable answer", troubles: [fault.message], muddle: fault.message }
      const holds = await this.#holds()
      const isLast = holds || answer?.action === "finish" || step === maxSteps
      await walk.check(`step ${step}`, isLast)
      await this.#record(step, turn, answer, times > 1 ? " You have done this here before. Try something else." : "")

      if (holds && walk.isIdle) return HELD_UNAIDED
      if (holds)
        return { outcome: "achieved", replay: replayOf({ ...options, url: walk.start }, walk.path, walk.metLogin) }
      muddles = turn.muddle === undefined ? 0 : muddles + 1
      if (muddles === Math.min(PATIENCE, maxSteps)) {
        // A limit on tokens has stopped the answer. Nonsense is the model's own, and leaves the condition unmet.
        if (fault?.kind === "cut-off") return { outcome: "failed", reason: fault.message }
        const slip = `The model chose no usable action ${muddles} times in a row, which says nothing of the site.`
        return this.#stopped(`${slip} ${turn.muddle}`)
      }
      if (answer?.action === "finish")
        return this.#stopped(answer.done ? "The model claimed to be done." : "The model gave up.", answer.done)
      if (times >= PATIENCE && muddles === 0)
        return this.#stopped(`It went round in a loop: the same step on the same page, ${times} times.`)
    }
    return this.#stopped(`Its ${maxSteps} steps were spent.`)
  }
}

export async function attempt(options: Options, context: Context): Promise<Travelled> {
  const { maxSteps = DEFAULT_MAX_STEPS } = options
  const { model, fault } = await context.reserveModel(options.model, { calls: maxSteps })
  if (fault) return { outcome: "failed", reason: fault.message }

  const walk = await Walk.begin(options, context)
  const unloaded = walk.sight.fault
  const proof = unloaded === undefined ? await walk.prove() : undefined
  const heldAlready = proof !== undefined && proof.lack === undefined
  await walk.check("start", heldAlready)
  await context.record({ actions: [], summary: "Start", trouble: unloaded })
  if (unloaded !== undefined) return { outcome: "failed", reason: `Its first page was not shown. ${unloaded}` }
  if (heldAlready) return { outcome: "unverified", reason: HELD_ALREADY }
  return new Attempt(options, context, model, walk, proof).run()
}
