import * as Effect from "effect/Effect"
import { EXIT } from "../../../schemas/exit-code.ts"
import { NotThePage } from "../../visit/seat.ts"
import { exitWith, print, printJson, tell } from "../terminal.ts"
import type { ViewChoices } from "../view-flags.ts"
import { Desk } from "./desk.ts"
import { Prompt } from "./prompt.ts"
import { complete, mayKeep, parse } from "./repl-commands.ts"
import { servicesOf } from "./sitting.ts"

/** What came of one command. It does not hold what followed the name, which may be a password. */
interface Exchange {
  command?: string
  readonly output: Array<string>
  readonly warnings: Array<string>
  error?: string
}

/** Gives false for the command that ends the repl. */
async function obey(line: string, desk: Desk, prompt: Prompt, exchange: Exchange): Promise<boolean> {
  const { command, rest } = parse(line)
  exchange.command = command.name
  const given = command.isPrivate && rest === "" && prompt.isTerminal ? await prompt.hiddenLine() : rest
  if (!command.run || given === undefined) return false
  await command.run(desk, given)
  return true
}

/** Playwright appends a call log to its messages. A recipe's problems take several lines by right. */
const reasonOf = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error)).split("\nCall log:", 1).join("")

export const converse = Effect.fnUntraced(function* (site: string | undefined, choices: ViewChoices, json: boolean) {
  const prompt = yield* Effect.acquireRelease(
    Effect.sync(() => new Prompt({ complete, mayKeep })),
    (made) => Effect.sync(() => made.close()),
  )
  const exchanges: Array<Exchange> = []
  const desk = new Desk(choices, yield* servicesOf, {
    show(line) {
      if (json) exchanges.at(-1)?.output.push(line)
      else Effect.runSync(print(line))
    },
    warn(sentence) {
      exchanges.at(-1)?.warnings.push(sentence)
      Effect.runSync(Effect.andThen(tell(sentence), exitWith(prompt.isTerminal ? EXIT.passed : EXIT.incomplete)))
    },
  })

  /** False once the repl is to end. A pipe ends at a failure, since its next command would act on the wrong thing. */
  const take = Effect.fnUntraced(function* (line: string, where: string) {
    const exchange: Exchange = { output: [], warnings: [] }
    exchanges.push(exchange)
    const outcome = yield* Effect.promise(() =>
      obey(line, desk, prompt, exchange).catch((error: unknown) => ({ error })),
    )
    if (typeof outcome === "boolean") return outcome
    exchange.error = desk.redact(reasonOf(outcome.error))
    yield* tell(prompt.isTerminal ? exchange.error : where + exchange.error)
    if (!prompt.isTerminal) yield* exitWith(outcome.error instanceof NotThePage ? EXIT.incomplete : EXIT.error)
    return prompt.isTerminal
  })

  if (prompt.isTerminal) yield* tell('"help" lists the commands, and Tab completes them.')
  let goesOn = site === undefined || (yield* take(`open ${site}`, ""))
  for (let number = 1; goesOn; number++) {
    const line = yield* Effect.promise(() => prompt.line())
    goesOn = line !== undefined && (/^\s*(#|$)/.test(line) || (yield* take(line, `Line ${number}: `)))
  }
  yield* Effect.promise(() => desk.close())
  if (json) yield* printJson({ commands: exchanges })
}, Effect.scoped)
