import path from "node:path"
import type { Machine } from "./machine.ts"
import { READERS, type ReaderName } from "./readers.ts"

/** By the name of the process, in lower case. Two readers at once would fight over the keyboard. */
const PROCESSES: Readonly<Record<ReaderName, Readonly<Record<string, string>>>> = {
  orca: { orca: "Orca" },
  voiceover: { voiceover: "VoiceOver" },
  nvda: {
    "nvda.exe": "NVDA",
    "nvda_uiaccess.exe": "NVDA",
    "nvda_nouiaccess.exe": "NVDA",
    "jfw.exe": "JAWS",
    "narrator.exe": "Narrator",
  },
}

async function processNames(reader: ReaderName, { ask }: Machine): Promise<Array<string>> {
  if (reader === "nvda") {
    const rows = (await ask("tasklist", "/FO", "CSV", "/NH")).split("\n")
    return rows.map((row) => row.split('"')[1] ?? "")
  }
  // macOS gives the whole path.
  return (await ask("ps", "-A", "-o", "comm=")).split("\n").map((line) => path.posix.basename(line.trim()))
}

/** Guidepup ends a running reader to start its own, and someone may depend on that one. */
export async function refuseIfRunning(reader: ReaderName, machine: Machine): Promise<void> {
  const names = await processNames(reader, machine).catch((cause: Error) => {
    const advice = `Make sure that "${reader === "nvda" ? "tasklist" : "ps"}" is installed and works.`
    throw new Error(
      `${READERS[reader].title} is not started, since it is not known whether a screen reader is running. ${advice}`,
      { cause },
    )
  })
  const running = new Set(names.map((name) => name.toLowerCase()))
  const [, title] = Object.entries(PROCESSES[reader]).find(([name]) => running.has(name)) ?? []
  if (title === undefined) return
  throw new Error(
    `${title} is already running, and Curbcut never replaces or stops a screen reader. Quit it yourself, use another machine, or use the virtual reader, "screen-reader".`,
  )
}
