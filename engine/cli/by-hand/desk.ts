import type { Reader, Spoken } from "../../../schemas/reader.ts"
import { oneLine } from "../../../schemas/terminal-text.ts"
import type { Seat } from "../../visit/seat.ts"
import { locateSite } from "../site.ts"
import type { ViewChoices } from "../view-flags.ts"
import type { Live, Opening } from "./open.ts"
import { sit, type Services, type Sitting } from "./sitting.ts"
import { lineOf } from "./transcript-text.ts"

export interface Output {
  /** A line of a command's result. */
  show(line: string): void
  /** What a page lacks, as a sentence. */
  warn(sentence: string): void
}

/** The address within the open site that `typed` stands for, if it does. `/` is no folder here. */
function addressIn({ site, frame }: Seat, typed: string): URL | undefined {
  const { kind, location } = locateSite(typed)
  if (kind === "file" || (kind === "folder" && !typed.startsWith("/"))) return undefined
  const url =
    kind === "address" ? URL.parse(location) : URL.parse(typed, frame.url.startsWith("http") ? frame.url : site.start)
  return url && url.username === "" && site.mayVisit(url) ? url : undefined
}

const addressOf = ({ frame }: Seat): Promise<string> => frame.evaluate(({ window }) => window.location.href)

/** What the commands of the repl work on: the open page, the reader on it, and what has been said. */
export class Desk {
  readonly log: Array<string> = []
  readonly #services: Services
  readonly #choices: ViewChoices
  readonly #output: Output
  #sitting: Sitting | undefined
  /** The site that was asked for first. Stored values are for it alone, since they may be its login. */
  #home: string | undefined
  /** The page that was last named to the person. */
  #shown: { readonly frame: unknown; readonly address: string } | undefined

  constructor(choices: ViewChoices, services: Services, output: Output) {
    this.#choices = choices
    this.#services = services
    this.#output = output
  }

  get sitting(): Sitting {
    if (!this.#sitting) throw new Error('No page is open. Open one with "open URL".')
    if (this.#sitting.seat.tab.isBroken || this.#sitting.seat.tab.hasCrashed)
      throw new Error('The page has stopped answering. Start afresh with "open URL".')
    return this.#sitting
  }

  get reader(): Reader {
    return this.sitting.live ?? this.sitting.virtual
  }

  redact(text: string): string {
    return this.#sitting?.seat.tab.secrets.redact(text) ?? text
  }

  show(line: string): void {
    this.#output.show(this.redact(line))
  }

  say(spoken: Pick<Spoken, "text">): void {
    const line = lineOf(this.redact(spoken.text))
    this.log.push(line)
    this.show(line)
  }

  within<A>(work: () => Promise<A>): Promise<A> {
    return this.sitting.seat.within(work)
  }

  /** Names the page if it has changed, and on a new one goes to the start. True if it had. */
  async notePage(): Promise<boolean> {
    const { seat, virtual, live } = this.sitting
    const [before, now] = [this.#shown, { frame: seat.frame, address: await addressOf(seat) }]
    if (before?.frame === now.frame && before.address === now.address) return false
    this.#shown = now
    const title = await seat.frame.evaluate(({ document }) => document.title)
    this.show(oneLine(`Page: ${title || "(no title)"} (${now.address})`))
    if (before?.frame === now.frame) return true
    const first = !live && virtual.current ? undefined : await this.reader.begin("forward")
    if (first) this.say(first)
    for (const lack of [...seat.unchecked, ...virtual.unread]) this.#output.warn(this.redact(lack))
    return true
  }

  /** The page may have changed by itself since the last command, or gone on to another. */
  catchUp(): Promise<void> {
    const { seat, virtual, live } = this.sitting
    return this.within(async () => {
      if (!seat.isFit) await seat.settle()
      if (!live) await virtual.refresh()
      await this.notePage()
    })
  }

  async #goTo(url: URL): Promise<void> {
    const { seat } = this.sitting
    await this.within(async () => {
      await seat.perform([{ goto: url.href }])
      await seat.settle(url)
    })
  }

  async #moveTo(opening: Opening): Promise<void> {
    // A machine has room for one real reader. Otherwise the old page stays if the new one cannot be had.
    if (this.#sitting?.opening.live) await this.close()
    const sitting = await sit(opening, this.#services)
    await this.close()
    this.#sitting = sitting
  }

  async #startLive({ name }: Live): Promise<void> {
    const { sitting } = this
    const { tab, signal } = sitting.seat
    sitting.live = await this.#services.readers.live(name, { page: tab.lend(), signal })
    this.#shown = undefined
  }

  async open(typed: string): Promise<void> {
    const now = this.#sitting
    const url = now && !now.seat.tab.isBroken && !now.seat.tab.hasCrashed ? addressIn(now.seat, typed) : undefined
    if (url) await this.#goTo(url)
    else {
      const { location } = locateSite(typed)
      const place = location.startsWith("http") ? URL.parse(location)?.origin : location
      const isHome = place === (this.#home ??= place)
      const choices = isHome ? this.#choices : { ...this.#choices, localStorage: [], sessionStorage: [] }
      const live = now?.live && now.opening.live
      await this.#moveTo({ site: typed, choices, live })
      if (live) await this.#startLive(live)
    }
    this.#shown = undefined
    await this.catchUp()
  }

  /** A real reader needs a browser with a window, so the page is loaded again unless it has one. */
  async startReader(live: Live): Promise<void> {
    const { opening, seat, live: running } = this.sitting
    if (running) throw new Error(`${running.name} is running already.`)
    if (!opening.live) {
      const address = seat.site.addressOf(new URL(await this.within(() => addressOf(seat))))
      await this.#moveTo({ ...opening, live })
      const { site } = this.sitting.seat
      if (address !== site.addressOf(site.start)) await this.#goTo(site.urlOf(address))
    }
    await this.#startLive(live)
    this.show(`${this.reader.name} is reading.`)
    await this.catchUp()
  }

  async stopReader(): Promise<void> {
    const { sitting } = this
    const { live } = sitting
    if (!live) throw new Error("No real screen reader is running.")
    sitting.live = undefined
    await live.stop()
    this.show(`${live.name} has stopped, and the virtual reader goes on.`)
  }

  async close(): Promise<void> {
    const sitting = this.#sitting
    this.#sitting = undefined
    await sitting?.leave()
  }
}
