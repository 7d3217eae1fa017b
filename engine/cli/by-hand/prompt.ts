import fs from "node:fs"
import os from "node:os"
import path from "node:path"
import readline from "node:readline"
import { Writable } from "node:stream"

const PROMPT = "curbcut> "
const MOST_KEPT = 500
const OWNER_ALONE = 0o600

/** https://specifications.freedesktop.org/basedir-spec/latest/ */
const historyFile = (): string =>
  path.join(process.env["XDG_STATE_HOME"] || path.join(os.homedir(), ".local", "state"), "curbcut", "repl-history")

/** The latest first. The history is a convenience, so a file that cannot be read or written is done without. */
function loadHistory(): Array<string> {
  try {
    return fs.readFileSync(historyFile(), "utf8").split(/\r?\n/).filter(Boolean).reverse()
  } catch {
    return []
  }
}

function saveHistory(lines: ReadonlyArray<string>): void {
  try {
    fs.mkdirSync(path.dirname(historyFile()), { recursive: true })
    fs.writeFileSync(historyFile(), `${lines.toReversed().join("\n")}\n`, { mode: OWNER_ALONE })
  } catch {}
}

export interface PromptRules {
  readonly complete: (line: string) => [Array<string>, string]
  readonly mayKeep: (line: string) => boolean
}

/** Lines from a person at a terminal, or from a pipe. The prompt and the echo go to standard error. */
export class Prompt {
  readonly isTerminal: boolean = process.stdin.isTTY === true
  readonly #reader: readline.Interface
  readonly #lines: AsyncIterator<string, undefined>
  #isHidden = false
  #isClosed = false

  constructor({ complete, mayKeep }: PromptRules) {
    const echo = new Writable({
      write: (chunk: Buffer, _, done) => {
        if (!this.#isHidden) process.stderr.write(chunk)
        done()
      },
    })
    Object.defineProperty(echo, "columns", { get: () => process.stderr.columns })
    this.#reader = readline.createInterface({
      input: process.stdin,
      crlfDelay: Infinity,
      ...(this.isTerminal && {
        output: echo,
        terminal: true,
        completer: (line: string) => (this.#isHidden ? [[], line] : complete(line)),
        history: loadHistory(),
        historySize: MOST_KEPT,
        removeHistoryDuplicates: true,
      }),
    })
    // Made at once, so that it holds the lines that come while a page loads.
    this.#lines = this.#reader[Symbol.asyncIterator]()
    this.#reader.on("close", () => (this.#isClosed = true))
    this.#reader.on("history", (lines) => {
      if (this.#isHidden || !mayKeep(lines[0] ?? "")) lines.shift()
      else saveHistory(lines)
    })
    // The terminal is raw, so Ctrl-C is only a key. As in a shell, it first drops what has been typed.
    this.#reader.on("SIGINT", () => {
      if (this.#reader.line === "" || this.#isHidden) return void process.kill(process.pid, "SIGINT")
      for (const name of ["e", "u"]) this.#reader.write(null, { ctrl: true, name })
    })
  }

  async #ask(prompt: string, isHidden: boolean): Promise<string | undefined> {
    if (this.isTerminal && !this.#isClosed) {
      this.#reader.setPrompt(prompt)
      this.#reader.prompt(true)
    }
    this.#isHidden = isHidden
    const { value } = await this.#lines.next()
    this.#isHidden = false
    if (this.isTerminal && (isHidden || value === undefined)) process.stderr.write("\n")
    return value
  }

  /** Undefined at the end of the input. */
  line(): Promise<string | undefined> {
    return this.#ask(PROMPT, false)
  }

  hiddenLine(): Promise<string | undefined> {
    return this.#ask("Text (not shown): ", true)
  }

  close(): void {
    this.#reader.close()
  }
}
