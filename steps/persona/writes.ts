import type { Request } from "playwright"
import type { Held, Write } from "../../schemas/step.ts"
import { isAnswered, isWrite } from "../../schemas/writes.ts"
import type { Context } from "./options.ts"

/** The writes that did not take place: those held back, or with `writes: true` those that the site did not take. */
export class LostWrites {
  readonly #context: Context
  #held: (() => Promise<Held>) | undefined
  readonly #rejected: Array<Write> = []
  #outstanding: Array<string> = []
  #known = new Map<string, number>()
  /** What a page sends before anyone has touched it, such as its analytics, is no part of the task. */
  #routine = new Set<string>()
  /** The writes that the site took before then. */
  readonly #background = new Set<string>()
  #isTouched = false

  private constructor(context: Context) {
    this.#context = context
  }

  static async watch(context: Context, mayWrite: boolean): Promise<LostWrites> {
    const lost = new LostWrites(context)
    if (!mayWrite) {
      lost.#held = await context.holdWrites({ passesForms: true })
      return lost
    }
    context.page.on("response", (response) => lost.#hear(response.request(), response.status() < 400))
    context.page.on("requestfailed", (request) => {
      // A page that is left cancels its requests, which may well have arrived.
      if (request.failure()?.errorText !== "net::ERR_ABORTED") lost.#hear(request, false)
    })
    return lost
  }

  #hear(request: Request, isTaken: boolean): void {
    const url = new URL(request.url())
    if (!isWrite(request.method()) || !isAnswered(request.resourceType()) || !this.#context.mayVisit(url)) return
    const what = this.#shortened(`${request.method()} ${url.origin}${url.pathname}`)
    if (!isTaken) this.#rejected.push({ what })
    else if (!this.#isTouched) this.#background.add(what)
    // A form that was corrected and sent again has gone through. Analytics make up for nothing else.
    else this.#outstanding = this.#background.has(what) ? this.#outstanding.filter((each) => each !== what) : []
  }

  #shortened(what: string): string {
    return what.replace(`${this.#context.site.origin}/`, "/")
  }

  /** Those that the persona has set off, and that no later write has made up for. */
  get outstanding(): ReadonlyArray<string> {
    return this.#outstanding
  }

  /** Those since it was last asked, each as `POST /orders`. They are laid to the persona. */
  async charge(): Promise<Array<string>> {
    const fresh = await this.take()
    this.#outstanding.push(...fresh)
    return fresh
  }

  /** Likewise, but they are nobody's doing. */
  async take(): Promise<Array<string>> {
    const { origin } = this.#context.site
    const all = ((await this.#held?.())?.writes ?? this.#rejected)
      .filter(({ what, isOneWay }) => !isOneWay || what.includes(origin))
      .map(({ what }) => this.#shortened(what))
    const counts = new Map([...Map.groupBy(all, (what) => what)].map(([what, { length }]) => [what, length]))
    const fresh = [...counts].filter(([what, count]) => count > (this.#known.get(what) ?? 0)).map(([what]) => what)
    this.#known = counts
    return fresh.filter((what) => !this.#routine.has(what))
  }

  /** Call it when the first page has loaded. */
  async learnRoutine(): Promise<void> {
    this.#routine = new Set(await this.take())
    this.#isTouched = true
  }
}
