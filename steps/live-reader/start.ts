import type { Page } from "playwright"
import type { Reader } from "../../schemas/reader.ts"
import type { SetUp, SetUpContext } from "../../schemas/step.ts"
import { Cursor } from "./cursor.ts"
import { provideDisplay } from "./display.ts"
import { driverOf } from "./drivers.ts"
import { unmarkEdges } from "./edges.ts"
import { thisMachine } from "./machine.ts"
import { checkPrerequisites } from "./prerequisites.ts"
import { chooseReader, READERS } from "./readers.ts"
import { refuseIfRunning } from "./running.ts"

/** Stops the reader that this process started last. A machine has room for one. */
let stopLatest = async (): Promise<void> => {}

/** Guidepup wraps the reason in errors that say only that the reader cannot be started. */
const reasonOf = (error: Error): string => (error.cause instanceof Error ? reasonOf(error.cause) : error.message)

/** Call it before the browser is launched, which must be in a window and have the `env` that this gives. */
export async function setUpLiveReader(
  name: string | undefined,
  context: Pick<SetUpContext, "defer" | "signal">,
): Promise<SetUp> {
  const reader = chooseReader(name, process.platform)
  await checkPrerequisites(reader, thisMachine())
  const env = reader === "orca" ? await provideDisplay(context) : undefined
  context.defer(() => stopLatest())
  return { env }
}

/** Starts a real reader on a page. It stops when it is told to, when `signal` aborts, or when the run ends. */
export async function startLiveReader(
  name: string | undefined,
  { page, signal }: { readonly page: Page; readonly signal: AbortSignal },
): Promise<Reader> {
  const reader = chooseReader(name, process.platform)
  const { title } = READERS[reader]
  await stopLatest()
  // Someone may have turned theirs on since the run began.
  await refuseIfRunning(reader, thisMachine())
  const driver = await driverOf(reader)
  signal.throwIfAborted()

  const started = driver.start()
  let stopped: Promise<void> | undefined
  const onAbort = (): void => void stop().catch(() => {})
  async function end(): Promise<void> {
    signal.removeEventListener("abort", onAbort)
    // The page may be gone, or may never answer.
    void unmarkEdges(page).catch(() => {})
    // Guidepup clears up by itself after a start that fails, and on a signal, and then refuses to stop.
    await started.then(driver.stop).catch(() => {})
  }
  const stop = (): Promise<void> => (stopped ??= end())
  stopLatest = stop
  signal.addEventListener("abort", onAbort)

  await started.catch(async (cause: Error) => {
    await stop()
    throw new Error(`${title} did not start: ${reasonOf(cause)}. Set DEBUG=guidepup* to see why.`, { cause })
  })
  return Object.assign(new Cursor(title, driver, page), { stop })
}
