import * as Effect from "effect/Effect"
import { commandLine } from "../engine/cli/command-line.ts"
import { restrainHeap } from "../engine/cli/heap.ts"
import { runProcess } from "../engine/cli/process.ts"
import { Wiring } from "../engine/cli/wiring.ts"
import { readers } from "./readers.ts"

const wiring = Wiring.of({
  builtIns: Effect.promise(async () => (await import("./built-ins.ts")).builtIns),
  readers,
  answers: Effect.promise(async () => (await import("../reporters/assistant/index.ts")).answers),
  serveDashboard: (settings) =>
    Effect.flatMap(
      Effect.promise(() => import("../dashboard/serve.ts")),
      ({ serveDashboard }) => serveDashboard(settings),
    ),
  renderSummary: (results, options) =>
    Effect.promise(async () => (await import("../reporters/terminal.ts")).renderSummary(results, options)),
  renderComparison: (compared, layout) =>
    Effect.promise(async () =>
      (await import("../reporters/terminal-comparison.ts")).renderComparison(compared, layout),
    ),
})

restrainHeap()
runProcess(commandLine(process.argv.slice(2)).pipe(Effect.provideService(Wiring, wiring)))
