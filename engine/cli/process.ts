import os from "node:os"
import { inspect } from "node:util"
import * as Cause from "effect/Cause"
import * as Effect from "effect/Effect"
import * as Exit from "effect/Exit"
import { EXIT } from "../../schemas/exit-code.ts"
import { printable } from "../../schemas/terminal-text.ts"
import { claimStrayError } from "../run/stray-errors.ts"

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const

/** In milliseconds. After it the process exits anyway, and Playwright's exit hook kills the browser. */
const TIME_TO_STOP = 10_000

/** The reader has gone, as after `| head` or a closed terminal. The run still ends in order. */
const NO_READER = new Set(["EPIPE", "EIO"])

const flushed = (stream: NodeJS.WriteStream): Promise<unknown> => new Promise((resolve) => stream.write("", resolve))

function printUnexpected(details: string): void {
  process.stderr.write(`Curbcut stopped on an unexpected error, in a plugin or in itself:\n${printable(details)}\n`)
}

/** Runs a command as the whole of this process: signals and stray errors interrupt it, and its end is the exit. */
export function runProcess(command: Effect.Effect<void>): void {
  const stopping = new AbortController()
  let stopCode: number | undefined

  function stop(code: number): void {
    stopCode ??= code
    stopping.abort()
    setTimeout(() => process.exit(stopCode), TIME_TO_STOP)
  }

  function onStrayError(error: unknown): void {
    // Closing the browser rejects whatever was waiting on it.
    if (claimStrayError(error) || stopping.signal.aborted) return
    printUnexpected(inspect(error))
    stop(EXIT.error)
  }

  async function finish(exit: Exit.Exit<void>): Promise<void> {
    if (Exit.isFailure(exit) && stopCode === undefined) {
      printUnexpected(Cause.pretty(exit.cause))
      stopCode = EXIT.error
    }
    // A plugin's timers would keep the process alive, but a bare `process.exit` cuts off what a pipe has yet to take.
    await Promise.all([flushed(process.stdout), flushed(process.stderr)])
    process.exit(stopCode ?? process.exitCode)
  }

  for (const signal of SIGNALS) process.on(signal, () => stop(128 + os.constants.signals[signal]))
  process.on("uncaughtException", onStrayError).on("unhandledRejection", onStrayError)
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (!NO_READER.has(error.code ?? "")) onStrayError(error)
    })
  }
  void Effect.runPromiseExit(command, { signal: stopping.signal }).then(finish)
}
