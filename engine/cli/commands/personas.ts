import path from "node:path"
import * as Effect from "effect/Effect"
import { EXIT } from "../../../schemas/exit-code.ts"
import { oneLine } from "../../../schemas/terminal-text.ts"
import { CurbcutError } from "../../errors.ts"
import { shortPath } from "../../paths.ts"
import type { Listed } from "../../personas/folder.ts"
import { PROBE_KINDS } from "../../personas/probes.ts"
import { defineCommand, withSubcommand } from "../command.ts"
import { argument, choiceFlag, countFlag, json, out, requiredFlag, textFlag, toggle } from "../flags.ts"
import { storeInputs, storeOf } from "../store-flag.ts"
import { columns, exitWith, print, printJson, shellWord, tell } from "../terminal.ts"
import { viewInputs } from "../view-flags.ts"

const loadFolder = Effect.promise(() => import("../../personas/folder.ts"))

const name = argument("name", "The persona's name, which is that of its file in personas/")

function rowOf({ name: own, file, fault, device = "-", network, input = "pointer", goal = "" }: Listed): Array<string> {
  const conditions = [typeof device === "string" ? device : (device.name ?? "custom"), network && "slow"]
  const cells = fault ? ["-", "-", "(not valid)"] : [conditions.filter(Boolean).join(", "), input, goal]
  return [own, file === undefined ? "built in" : shortPath(file), ...cells].map((cell) => oneLine(cell))
}

const showAll = Effect.fnUntraced(function* (inputs: { readonly json: boolean }) {
  const personas = (yield* loadFolder).listPersonas(process.cwd())
  const table = columns([["NAME", "FROM", "DEVICE", "INPUT", "GOAL"], ...personas.map(rowOf)]).replace(/ +$/gm, "")
  yield* inputs.json ? printJson({ personas }) : print(table)
  const faults = personas.flatMap(({ fault }) => fault ?? [])
  if (faults.length > 0) yield* Effect.andThen(tell(faults.join("\n\n")), exitWith(EXIT.error))
})

const list = defineCommand({
  name: "list",
  description: "List the personas in personas/ and the built-in ones, and check the files",
  inputs: { json },
  examples: { "curbcut personas list": "Each persona, with its goal" },
  run: showAll,
})

const create = defineCommand({
  name: "create",
  description: "Write a persona's file",
  inputs: {
    name,
    goal: requiredFlag("goal", "TEXT", "What the persona sets out to do"),
    description: textFlag("description", "TEXT", "Who is visiting"),
    url: textFlag("url", "PATH", "Where it starts"),
    successUrl: textFlag("success-url", "PATTERN", "The address at which it has succeeded"),
    successText: textFlag("success-text", "TEXT", "Words that show once it has succeeded"),
    device: textFlag("device", "NAME", "desktop, iphone, android, or a preset of Playwright's"),
    network: choiceFlag("network", ["slow-3g", "fast-3g", "slow-4g", "fast-4g"], "A slow network"),
    input: choiceFlag("input", ["pointer", "keyboard"], "How it acts, by default with a pointer"),
    maxSteps: countFlag("max-steps", "The most steps, each of which is one call of the model"),
    writes: toggle("writes", "Let it change data"),
    json,
  },
  examples: {
    'curbcut personas create buyer --goal "Buy boots" --success-url /thanks --writes': "Write personas/buyer.yaml",
  },
  run: Effect.fnUntraced(function* ({ name: own, successUrl, successText, writes, json: isJson, ...fields }) {
    const success = (successUrl ?? successText) ? { url: successUrl, text: successText } : undefined
    const persona = { ...fields, success, writes: writes || undefined }
    const file = yield* (yield* loadFolder).createPersona(process.cwd(), own, persona)
    if (isJson) return yield* printJson({ name: own, file })
    yield* print(`Wrote ${shortPath(file)}. In a recipe:\n  - persona: { name: ${own}, model: ollama/qwen3 }`)
  }),
})

const remove = defineCommand({
  name: "delete",
  description: "Delete a persona's file",
  inputs: { name, json },
  examples: { "curbcut personas delete buyer": "Delete personas/buyer.yaml" },
  run: Effect.fnUntraced(function* (inputs) {
    const file = yield* (yield* loadFolder).deletePersona(process.cwd(), inputs.name)
    yield* inputs.json ? printJson({ name: inputs.name, file }) : print(`Deleted ${shortPath(file)}.`)
  }),
})

const generate = defineCommand({
  name: "generate",
  description: "Have a model draft personas for a site, to edit and commit",
  inputs: {
    site: argument("site", "An address, an HTML file or a folder"),
    model: requiredFlag("model", "PROVIDER/MODEL", "The model, which is sent the text of up to four pages"),
    count: countFlag("count", "How many to draft, by default 3"),
    session: viewInputs.session,
    json,
  },
  examples: { "curbcut personas generate localhost:3000 --model ollama/qwen3 --count 5": "Draft five personas" },
  run: Effect.fnUntraced(function* (inputs) {
    const { generatePersonas } = yield* Effect.promise(() => import("../generate-personas.ts"))
    const { files, rejected } = yield* generatePersonas(inputs)
    for (const reason of rejected) yield* tell(`A draft was left out. ${reason}`)
    if (files.length === 0)
      return yield* new CurbcutError({ message: "The model gave no usable draft. Try again, or try another model." })
    if (inputs.json) return yield* printJson({ files, rejected })
    yield* print(["Wrote:", ...files.map((file) => `  ${shortPath(file)}`)].join("\n"))
    yield* print("They are a model's drafts. Check each goal and success condition before you commit them.")
  }),
})

const save = defineCommand({
  name: "save",
  description: "Save a persona's achieved journey as a flow, which replays with no model",
  inputs: {
    name: argument("name", "The name of the journey"),
    run: textFlag("run", "RUN", "A run's id or the start of it, or previous. By default the latest"),
    to: textFlag("to", "FILE", "The recipe to write, by default flows/NAME.yaml"),
    ...storeInputs,
    json,
  },
  examples: { "curbcut personas save buyer && curbcut run flows/buyer.yaml": "Save a journey, and replay it" },
  run: Effect.fnUntraced(function* (inputs) {
    const { recallRun } = yield* Effect.promise(() => import("../../history/recall.ts"))
    const { bestJourney, recipeOfJourney } = yield* Effect.promise(() => import("../../personas/saved-flow.ts"))
    const results = yield* recallRun(yield* storeOf(inputs), inputs.run ?? "latest", {})
    const journey = bestJourney(results, inputs.name)
    if (!journey) {
      const others = [...new Set(results.journeys.filter(({ replay }) => replay).map((each) => each.name))]
      const advice = others.length > 0 ? `These did: ${others.join(", ")}.` : "Choose another run with --run."
      const message = `In the run ${results.run.id}, no persona named "${inputs.name}" achieved its goal. ${advice}`
      return yield* new CurbcutError({ message })
    }
    const file = path.resolve(inputs.to ?? path.join("flows", `${inputs.name.replace(/[^\p{L}\p{N}_-]+/gu, "-")}.yaml`))
    yield* (yield* loadFolder).writeNew(file, recipeOfJourney(journey, results, path.dirname(file)))
    if (inputs.json) return yield* printJson({ name: inputs.name, run: results.run.id, file })
    yield* print(`Wrote ${shortPath(file)}. To replay it:\n  curbcut run ${shellWord(shortPath(file))}`)
  }),
})

const probe = defineCommand({
  name: "probe",
  description: "Try a model on possible and impossible goals in the demo shop, and count its false successes",
  inputs: {
    model: argument("model", "As provider/model"),
    only: choiceFlag("only", PROBE_KINDS, "Only the goals of this kind"),
    out,
    json,
  },
  examples: { "curbcut personas probe ollama/qwen3": "See how far this model's journeys can be relied on" },
  run: (inputs) =>
    Effect.flatMap(
      Effect.promise(() => import("../probe-personas.ts")),
      ({ probePersonas }) => probePersonas(inputs),
    ),
})

const parent = defineCommand({
  name: "personas",
  description: "Keep personas, save a journey as a flow, or probe a model",
  inputs: { json },
  examples: { "curbcut personas": "List the personas" },
  run: showAll,
})

export const personas = withSubcommand(parent, list, create, remove, generate, save, probe)
