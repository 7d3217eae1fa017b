import type { CheckContext, Checked, Linked, StepContext } from "../../schemas/step.ts"
import type { Tab } from "../browser/tab.ts"
import { digestOf } from "../ids.ts"
import type { Site } from "../site/site.ts"
import type { Check } from "../visit/checks.ts"
import { attach, detach } from "./answers.ts"
import type { Entry, LinkedRead } from "./entry.ts"
import { reuseOf } from "./key.ts"
import { madeOf, stateOf, type Proof } from "./proof.ts"
import { identityOf, type Resource } from "./resources.ts"

export const digestOfLinked = (linked: Linked, site: Site): string =>
  digestOf(linked.status === "read" ? [site.addressOf(new URL(linked.url)), linked.html] : linked.status)

function isReusable(check: Check, { isScriptless }: Proof): boolean {
  const on = reuseOf(check)?.on
  return on === "any-page" || (on === "scriptless-page" && isScriptless)
}

/** Stands between a proved view and its checks: gives the answers that still hold, and notes what new ones rest on. */
export class Recording {
  readonly proof: Proof
  /** Whether every check can be reused. */
  readonly isWhole: boolean
  readonly answers: Array<Checked | null> = []
  readonly linked: Array<LinkedRead> = []
  /** The names of the steps whose answers were not made anew. */
  readonly reused: Array<string> = []
  namesHost: boolean
  /** False once the results rest on something that cannot be proved. */
  isSound = true
  readonly #site: Site
  /** One that cannot be reused may change the page for those after it, so only the checks before it are. */
  readonly #reusable: ReadonlyArray<Check>
  readonly #kept: Entry["answers"]
  readonly #later = new Map<string, Resource>()

  constructor(proof: Proof, checks: ReadonlyArray<Check>, site: Site, kept: Entry["answers"] = []) {
    const end = checks.findIndex((check) => !isReusable(check, proof))
    this.proof = proof
    this.isWhole = end < 0
    this.namesHost = proof.namesHost
    this.#site = site
    this.#kept = kept
    // What a check does to the page is not repeated by giving its answer.
    this.#reusable = this.isWhole ? checks : checks.slice(0, end).filter(({ step }) => !step.disturbs)
  }

  get later(): Array<Resource> {
    return [...this.#later.values()]
  }

  async run(check: Check, context: CheckContext & StepContext, tab: Tab): Promise<Checked> {
    const { step, options } = check
    const turn = this.#reusable.indexOf(check)
    // A second turn, for rules that were deferred, is not in the list.
    if (turn < 0 && !this.isWhole) return step.run(options, context)
    const kept = this.#kept[turn]
    if (kept) {
      this.reused.push(step.name)
      return attach(kept, tab.documents.top)
    }

    const { readLinked, report, acquit, recheck, drawTabOrder } = context
    let isAllInAnswer = true
    const outsideAnswer =
      <A>(tell: (news: A) => Promise<void>) =>
      (news: A): Promise<void> => {
        isAllInAnswer = false
        return tell(news)
      }
    const watched: Pick<CheckContext, "readLinked" | "report" | "acquit" | "recheck" | "drawTabOrder"> = {
      readLinked: async (link) => {
        const read = { url: link.url.href, name: link.name, digest: "" }
        // In the order of asking, which decides the reads that are past the limit.
        this.linked.push(read)
        const linked = await readLinked(link)
        read.digest = digestOfLinked(linked, this.#site)
        if (linked.status === "failed") this.isSound = false
        return linked
      },
      report: outsideAnswer(report),
      acquit: outsideAnswer(acquit),
      recheck: outsideAnswer(recheck),
      // Which pages get a drawing is not decided by the page.
      drawTabOrder:
        drawTabOrder &&
        ((stops) => {
          this.isSound = false
          return drawTabOrder(stops)
        }),
    }
    const checked = await step.run(options, Object.assign(context, watched))
    try {
      await this.#noteChanges(tab)
      if (!this.isWhole) this.answers[turn] = isAllInAnswer ? await detach(checked, tab.documents.top) : null
    } catch {
      this.isSound = false
    }
    return checked
  }

  async #noteChanges(tab: Tab): Promise<void> {
    const { restless, resources } = this.proof
    if (restless !== undefined && (await stateOf(tab)).digest !== restless) this.isSound = false
    const made = await madeOf(tab, this.#site)
    const known = new Set(resources.map(identityOf))
    this.namesHost ||= made.namesHost
    for (const resource of made.resources.filter((each) => !known.has(identityOf(each)))) {
      this.#later.set(identityOf(resource), resource)
      if (!resource.askedWith || made.hasCookies) this.isSound = false
    }
  }
}
