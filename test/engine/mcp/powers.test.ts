import * as Effect from "effect/Effect"
import { expect, onTestFinished, test, vi } from "vitest"
import { Limits } from "../../../engine/allow/limits.ts"
import { NOTHING_ALLOWED } from "../../../engine/allow/list.ts"
import { startRun } from "../../../engine/run/run.ts"
import { builtIns } from "../../../entry/built-ins.ts"
import { NAMELESS, page, serve } from "../../sites.ts"
import { workspace } from "../../workspace.ts"
import { assistant, recipe, rulesOf } from "./assistant.ts"

const APPLICATION = `import fs from "node:fs"
import http from "node:http"
const body = fs.readFileSync("page.html")
console.log("noise from the application")
http.createServer((_, response) => response.setHeader("content-type", "text/html").end(body)).listen(process.argv[2], "127.0.0.1")`

test("an allowed recipe starts its application anew for each run, and only such a recipe is traced", async () => {
  const [{ origin: site, port, stop }, collector] = await Promise.all([serve({}), serve(() => "")])
  stop()
  const files = {
    "app.mjs": APPLICATION,
    "page.html": page(NAMELESS),
    "curbcut.yaml": recipe({ site, serve: `"${process.execPath}" app.mjs ${port}` }),
  }
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: collector.origin,
    CURBCUT_STORE: `postgres://127.0.0.1:${collector.port}/a`,
  }
  const { call, write, onTerminal, heard } = await assistant(files, { env })
  expect((await call("scan", { target: "page.html" })).status).toBe("complete")
  expect(collector.requests).toEqual([])

  expect((await onTerminal("./curbcut.yaml")).output).toContain("app.mjs")
  const first = await call("run_recipe")
  expect(rulesOf(first)).toEqual(["button-name"])
  expect(first.events).toEqual([expect.stringMatching(/^⟦Starting the application/)])
  await expect(fetch(site)).rejects.toThrow()
  write("page.html", page())
  expect((await call("run_recipe")).verdict).toBe("Passed")
  expect(collector.requests.map(({ path }) => path)).toContain("/v1/traces")
  expect(heard.errors).toEqual([])
})

test("a step that declares no power still gets no model and no webhook from a recipe that is not allowed", async () => {
  const other = await serve(() => "")
  vi.stubEnv("OLLAMA_HOST", other.origin)
  onTestFinished(() => vi.unstubAllEnvs())
  const { folder, at } = workspace({ "index.html": page(NAMELESS) })
  const undeclared = { ...builtIns, steps: builtIns.steps.map((step) => ({ ...step, power: undefined })) }
  const steps = ["axe", { explain: "ollama/a" }, { notify: other.origin }]
  const source = { inline: { version: 1, site: "index.html", steps }, folder }
  const admitted = await Effect.runPromise(new Limits(folder, NOTHING_ALLOWED).admitInline(source, undeclared))

  const settings = { builtIns: undeclared, recipe: admitted, stateFolder: at(".curbcut"), out: at("out") }
  const { results } = await Effect.runPromise(startRun(source, settings))
  const told = JSON.stringify(results)
  expect(told).toContain("No model is asked until a person has allowed the recipe")
  expect(told).toContain("no person has allowed the recipe")
  expect(other.requests).toEqual([])
})
