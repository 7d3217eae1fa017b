import * as NodeServices from "@effect/platform-node/NodeServices"
import * as CliConfig from "effect/cli/CliConfig"
import * as CliOutput from "effect/cli/CliOutput"
import * as Command from "effect/cli/Command"
import * as GlobalFlag from "effect/cli/GlobalFlag"
import * as Effect from "effect/Effect"
import * as Layer from "effect/Layer"
import { EXIT } from "../../schemas/exit-code.ts"
import { withoutPasswords } from "../store/location.ts"
import { VERSION } from "../version.ts"
import { allow } from "./commands/allow.ts"
import { compare } from "./commands/compare.ts"
import { dashboard } from "./commands/dashboard.ts"
import { demo } from "./commands/demo.ts"
import { doctor } from "./commands/doctor.ts"
import { init } from "./commands/init.ts"
import { login } from "./commands/login.ts"
import { mcp } from "./commands/mcp.ts"
import { personas } from "./commands/personas.ts"
import { plan } from "./commands/plan.ts"
import { read } from "./commands/read.ts"
import { repl } from "./commands/repl.ts"
import { report } from "./commands/report.ts"
import { resume } from "./commands/resume.ts"
import { run } from "./commands/run.ts"
import { runs } from "./commands/runs.ts"
import { scan } from "./commands/scan.ts"
import { schedule } from "./commands/schedule.ts"
import { validate } from "./commands/validate.ts"
import { worker } from "./commands/worker.ts"
import { exitWith, print, tell } from "./terminal.ts"
import type { Wiring } from "./wiring.ts"

const curbcut = Command.make("curbcut").pipe(
  Command.withDescription("Accessibility audits that a team commits as YAML recipes."),
  Command.withExamples([
    { command: "curbcut scan localhost:3000 --crawl", description: "Audit a site now, with no recipe" },
    { command: "curbcut init localhost:3000 && curbcut run", description: "Start a recipe, and run it" },
  ]),
  Command.withSubcommands([
    { group: "AUDITS", commands: [run, resume, scan, dashboard, schedule, worker] },
    { group: "READING BY HAND", commands: [read, repl] },
    { group: "ASSISTANTS", commands: [mcp, allow] },
    { group: "HISTORY", commands: [runs, report, compare] },
    { group: "RECIPES", commands: [init, login, validate, plan, personas] },
    { group: "FIRST STEPS", commands: [doctor, demo] },
  ]),
)

/** The default presenter answers a mistake with the whole help, on standard output, where a script expects results. */
const presenter: CliOutput.Presenter = {
  present(event) {
    if (event._tag === "Help") return CliOutput.defaultPresenter.present(event)
    if (event._tag === "Version") return print(event.version)
    const advice = `Run "${event.commandPath.join(" ")} --help" for its usage.`
    return tell([...event.errors.map(({ message }) => withoutPasswords(message)), advice].join("\n"))
  },
}

const services = Layer.mergeAll(
  NodeServices.layer,
  CliOutput.layerPresenter(presenter),
  CliConfig.layer({ builtIns: [GlobalFlag.Help, GlobalFlag.Version, GlobalFlag.Completions] }),
)

/** Runs the command that `words` give, reports its failure, and sets the exit code. */
export function commandLine(words: ReadonlyArray<string>): Effect.Effect<void, never, Wiring> {
  return Command.runWith(curbcut, { version: VERSION })(words).pipe(
    // The presenter has already spoken.
    Effect.catchTag("ShowHelp", ({ errors }) => exitWith(errors.length > 0 ? EXIT.error : EXIT.passed)),
    Effect.catch(({ message }) => Effect.andThen(tell(withoutPasswords(message)), exitWith(EXIT.error))),
    Effect.provide(services),
  )
}
