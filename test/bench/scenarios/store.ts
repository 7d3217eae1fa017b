import { fork } from "node:child_process"
import { once } from "node:events"
import fs from "node:fs"
import path from "node:path"
import * as Effect from "effect/Effect"
import { idOf } from "../../../engine/ids.ts"
import { saveOrder } from "../../../engine/store/sharing.ts"
import { slowTransaction, withStore, type Query } from "../../../engine/store/store.ts"
import { countVisits, enqueue } from "../../../engine/store/visits.ts"
import { startPostgres } from "../../postgres.ts"
import { printFigure } from "../figures.ts"
import type { Scenario } from "../scenario.ts"

const RUN = "bench"

async function secondsOf(act: () => Promise<unknown>): Promise<number> {
  const start = performance.now()
  await act()
  return (performance.now() - start) / 1000
}

/** In visits a second: queued by one process, and then taken and stored by `processes`. */
async function measure(location: string, processes: number, visits: number) {
  const inStore = <A>(effect: Query<A>): Promise<A> => Effect.runPromise(withStore(location)(effect))
  const tasks = Array.from({ length: visits }, (_, index) => {
    return { id: idOf(index), page: idOf(index), user: "", device: "desktop", address: `/page-${index}`, isNamed: true }
  })
  await inStore(saveOrder(RUN, {}))
  const queueing = await secondsOf(() => inStore(slowTransaction(enqueue(RUN, 1, tasks))))

  const children = Array.from({ length: processes }, () =>
    fork(new URL("../store-process.ts", import.meta.url), [location, RUN], { execArgv: ["--no-warnings"] }),
  )
  const exits = children.map((child) => once(child, "exit"))
  await Promise.all(children.map((child, index) => Promise.race([once(child, "message"), exits[index]])))
  const working = await secondsOf(() => {
    for (const child of children) child.send("go")
    return Promise.all(exits)
  })
  const { done } = await inStore(countVisits(RUN))
  return { queued: visits / queueing, stored: visits / working, lost: visits - done }
}

export const store: Scenario = {
  name: "store",
  description: "The store's ceiling in visits a second, with no browser. Each visit stores 10 kB.",
  async run({ rounds, pages = 1000, folder }) {
    // With its own defaults, so each commit is flushed to the disk.
    const postgres = await startPostgres([])
    const sqlite = async (): Promise<string> => fs.mkdtempSync(path.join(folder, "sqlite-"))
    const faults = []
    try {
      for (const [label, empty, processes] of [
        ["SQLite", sqlite, 1],
        ["PostgreSQL, 1 process", postgres.database, 1],
        ["PostgreSQL, 2 processes", postgres.database, 2],
        ["PostgreSQL, 4 processes", postgres.database, 4],
      ] as const) {
        const figures = []
        while (figures.length < rounds) figures.push(await measure(await empty(), processes, pages))
        printFigure(
          label,
          figures.map(({ stored }) => stored),
          "visits a second",
          0,
        )
        if (processes === 1)
          printFigure(
            "  queued at",
            figures.map(({ queued }) => queued),
            "a second",
            0,
          )
        if (figures.some(({ lost }) => lost !== 0)) faults.push(`${label}: not every visit was stored.`)
      }
      return faults
    } finally {
      await postgres.stop()
    }
  },
}
