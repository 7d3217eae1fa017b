import type { Dialog } from "playwright"
import { takeSnapshot, type Snapshot } from "../../schemas/persona/snapshot.ts"
import type { ActionCall, Sight } from "../../schemas/step.ts"
import { addressIn, type Deed, type Scene } from "./deed.ts"
import type { Typed } from "./echo.ts"
import type { Context, Options } from "./options.ts"
import { proofOf, type Proof } from "./proof.ts"
import { Wallet } from "./secrets.ts"
import { LostWrites } from "./writes.ts"

/** Tries at reading a page, which may be replaced in mid-read by its own redirect. */
const READS = 3

/** The first sentence of the engine's message. The rest is advice on a recipe, which a model cannot take. */
const gistOf = (message: string): string =>
  message
    .replace(/^The action "\w+" failed: /, "It failed: ")
    .replace(/\. (?:Add|Mend|Correct|Run|To audit|If it) .*/s, ".")

/** A persona's way through the site: the browser's side of the loop, which knows nothing of the model. */
export class Walk {
  readonly #options: Options
  readonly #context: Context
  readonly #writes: LostWrites
  readonly #visited = new Map<string, string>()
  readonly #checked = new Set<string>()
  readonly #typed: Array<Typed> = []
  readonly wallet: Wallet
  /** The actions that worked, as the results show them. */
  readonly path: Array<ActionCall> = []
  /** The address that it set out for. */
  readonly start: string
  metLogin = false
  sight: Sight = { isWall: false }
  snapshot: Snapshot = { text: "", refs: new Map(), focused: undefined, structure: "" }

  private constructor(options: Options, context: Context, writes: LostWrites) {
    this.#options = options
    this.#context = context
    this.#writes = writes
    this.start = options.url ?? addressIn(context.site, context.site)
    this.wallet = new Wallet(options, context)
  }

  /** Loads the first page. A failure to do so is left in `sight`. */
  static async begin(options: Options, context: Context): Promise<Walk> {
    const writes = await LostWrites.watch(context, options.writes === true)
    const walk = new Walk(options, context, writes)
    const failure = await walk.#perform({ goto: walk.start })
    await walk.read()
    if (failure !== undefined) walk.sight = { ...walk.sight, fault: failure }
    await writes.learnRoutine()
    return walk
  }

  get address(): string {
    return addressIn(new URL(this.#context.page.url()), this.#context.site)
  }

  /** It has done nothing but wait, so whatever has come to pass is not its doing. */
  get isIdle(): boolean {
    return this.path.every((action) => "wait" in action)
  }

  /** The first write that it set off, and that was held back. */
  get held(): string | undefined {
    return this.#options.writes ? undefined : this.#writes.outstanding[0]
  }

  get scene(): Scene {
    const { snapshot, wallet } = this
    return { persona: this.#options, context: this.#context, snapshot, wallet, visited: this.#visited }
  }

  /** Gives why it failed, if it did. */
  async #perform(call: ActionCall): Promise<string | undefined> {
    try {
      await this.#context.perform([call])
      return undefined
    } catch (error) {
      this.#context.signal.throwIfAborted()
      return (error as Error).message
    }
  }

  async read(): Promise<void> {
    const { page, look } = this.#context
    for (let tries = 1; ; tries++) {
      this.sight = await look()
      try {
        this.snapshot = await takeSnapshot(page, this.wallet.conceal)
        break
      } catch (error) {
        if (tries === READS) throw error
      }
    }
    if (this.sight.fault === undefined) this.#visited.set(this.wallet.conceal(this.address), this.address)
    this.metLogin ||= this.sight.isLogin === true
  }

  /** Does a deed and reads the page again. `troubles` are sentences. */
  async act({ call, shown = call, typed }: Deed): Promise<{ shown: ActionCall; troubles: Array<string> }> {
    const { page } = this.#context
    const mayConfirm = this.#options.writes === true && "click" in call
    const boxes: Array<Dialog> = []
    const answerBox = (box: Dialog): void => {
      boxes.push(box)
      void (mayConfirm ? box.accept() : box.dismiss()).catch(() => {})
    }
    if (typed !== undefined) this.#typed.push({ text: typed, path: new URL(page.url()).pathname })
    const { stopped } = this.wallet
    const wasAstray = this.sight.fault !== undefined
    page.on("dialog", answerBox)
    const failure = await this.#perform(call)
    page.off("dialog", answerBox)
    await this.read()

    const { fault, refused } = this.sight
    const lost = await this.#writes.charge()
    const isConfirmed = mayConfirm && boxes.some((box) => box.type() !== "alert")
    const done = isConfirmed ? { click: { ...(call["click"] as object), confirm: true } } : shown
    // A flow stops at an error page, so the path leaves out a detour through one.
    if (failure === undefined && refused === undefined && fault === undefined) {
      if (!wasAstray) this.path.push(done)
      else if (!("back" in call)) this.path.push({ goto: { url: this.address } })
    }
    const fate = this.#options.writes ? "Turned down or lost" : "Held back"
    const troubles = [
      refused === undefined ? failure && gistOf(failure) : `It leads to ${refused}, outside the site, and was stopped.`,
      fault && gistOf(fault),
      lost.length > 0 && `${fate}: ${lost.slice(0, 3).join(", ")}.`,
      this.wallet.stopped > stopped && "A request was stopped, since it had a secret in its address.",
      ...boxes.slice(0, 1).map((box) => `The page raised a box: "${box.message()}".`),
    ]
    return { shown: done, troubles: troubles.filter((trouble) => typeof trouble === "string") }
  }

  /** Undefined if there is no condition to test. */
  async prove(): Promise<Proof | undefined> {
    const { success, writes = false } = this.#options
    await this.#writes.charge()
    const trail = { typed: this.#typed, lost: this.#writes.outstanding, mayWrite: writes }
    return success && proofOf(success, this.sight, trail, this.#context)
  }

  /** Runs the recipe's checks, if the page is in a state that the journey has not met. */
  async check(stage: string, isLast: boolean): Promise<void> {
    const state = `${this.address}\n${this.snapshot.structure}`
    if (this.sight.fault !== undefined || this.#checked.has(state)) return
    this.#checked.add(state)
    // Where the focus is, and where Tab goes next, is all that a traversal by keyboard has.
    const mayDisturb = isLast || (this.#options.input === "keyboard" ? false : undefined)
    try {
      await this.#context.check(stage, { mayBeLogin: true, mayDisturb })
    } catch {
      // The page has moved on to one that cannot be audited, which the next look shows.
      this.#context.signal.throwIfAborted()
    }
    // A check may have taken a snapshot of its own, which voids the refs of this one.
    if (!isLast) await this.read()
    await this.#writes.take()
  }
}
